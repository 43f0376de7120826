"""Result tables: saving them all or nothing, and opening them."""
