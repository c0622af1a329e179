"""Plans, standards, things to print and links to hand out."""
