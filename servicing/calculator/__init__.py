"""The what-if calculator behind the chat, the public page and the API for partners. Pure."""
