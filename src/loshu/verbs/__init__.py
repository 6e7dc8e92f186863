"""What a family is, what a verb is, and the verbs that families share."""
