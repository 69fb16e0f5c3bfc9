"""The Pausa Ativa claims: one module per set, with `SET` and `CLAIMS`."""
