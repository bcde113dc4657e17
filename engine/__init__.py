"""The analysis: files in, ranked pros and cons out. Nothing here prints or knows of a screen."""
