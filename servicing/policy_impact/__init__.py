"""What a draft of the policy would change for the loans on the book."""
