"""From grades to pages and spreadsheets."""
