"""Links to hand out, with their QR codes."""
