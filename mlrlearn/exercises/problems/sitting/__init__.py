"""Problems in a notebook: practice, and the mock exam."""
