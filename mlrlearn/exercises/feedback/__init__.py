"""What a lab says back: verdicts, progress and worked solutions."""
