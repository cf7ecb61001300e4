"""How it is computed: one QR factorisation, kept accurate. Start at solver.py."""
