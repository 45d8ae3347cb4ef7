"""Cards, mats and a guide as a PDF to print at home."""
