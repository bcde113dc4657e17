"""Reviews → sentences, tokens, tags and opinion marks."""
