"""Speed, measured against baselines from the same run: see docs/speed.md."""
