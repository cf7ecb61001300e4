"""What runs in an assigned notebook: recording answers, and handing in."""
