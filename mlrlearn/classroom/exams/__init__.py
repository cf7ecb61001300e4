"""Exams on paper and quizzes for Moodle, from the bank of problems."""
