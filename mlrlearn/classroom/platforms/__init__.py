"""What each learning platform exports, and what it will import. Each has a file of its own."""
