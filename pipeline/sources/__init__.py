"""Turning a source (a file, a folder or a board that the user names) into levels or a pack.

A pack is a catalogue or any export of one.
"""
