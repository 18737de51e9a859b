"""What each figure means. Nothing here does I/O, so a move and a rebuild count alike."""
