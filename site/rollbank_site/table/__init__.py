"""The practice table: playing, the coach, the review, the record and drills."""
