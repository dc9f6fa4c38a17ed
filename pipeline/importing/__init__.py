"""Decoding files, whether ours or other people's, into levels and the claims made for them."""
