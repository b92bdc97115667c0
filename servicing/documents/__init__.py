"""A loan's documents: what each says, when it can be had, and the copies that were issued."""
