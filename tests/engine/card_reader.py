"""Plays a strategy card as a person would, from its printed text alone.

It knows each sentence word for word, so a reworded rule has to be read again here. It asks the
engine only which keeps are legal and what they score.
"""

import re

from rollbank import Bank, Keep, Roll

MOST_IN_A_TURN_OF_GREED = 8000 + 3600  # Six 1s and four 6s.


def number(text):
    return int(text.replace(",", ""))


class Reader:
    def __init__(self, text):
        lines = text.splitlines()
        self.rules = [line.split(". ", 1)[1] for line in lines if re.match(r"\d\. ", line)]
        self.rows = [line.split(" | ") for line in lines if " | " in line][1:]
        held = re.search(r"when you hold (.*)\.", text)
        self.big_sets = re.findall(r"\d+", held[1]) if held else []

    def move(self, match):
        """Return the move, and the number of the rule that gives it."""
        if match.rolled:
            keep, place = self.keep(match)
            return Keep(keep.dice), place
        banks, place = self.banks(match, match.turn)
        return Bank() if banks else Roll(match.turn.left), place

    def wins_for_certain(self, match, total):
        rules, score = match.rules, match.scores[match.mover] + total
        others = [s for seat, s in enumerate(match.scores) if seat != match.mover]
        if score < rules.target or score <= max(others):
            return False
        if rules.final_round == "none" or not match.waiting:
            return True
        to_play = [match.scores[seat] for seat in match.waiting]
        return rules.slug == "greed" and score >= max(to_play) + MOST_IN_A_TURN_OF_GREED

    def banks(self, match, turn):
        score = match.scores[match.mover] + turn.total
        lead = score - max(s for seat, s in enumerate(match.scores) if seat != match.mover)
        at_target = score >= match.rules.target
        for place, rule in enumerate(self.rules, 1):
            if rule in (
                "If banking wins the game for certain, bank.",
                "If you can win for certain, keep the most points and bank.",
            ):
                if self.wins_for_certain(match, turn.total):
                    return True, place
            elif rule == "In the final round, roll until you have the lead.":
                if match.final_round and lead <= 0:
                    return False, place
            elif found := re.fullmatch(
                r"Do not start the final round with a lead under ([\d,]+)\. Roll on\.", rule
            ):
                if at_target and not match.final_round and lead < number(found[1]):
                    return False, place
            elif found := re.fullmatch(
                r"If you reach the target and lead by (\d+) or more, "
                r"bank with (\d) or fewer dice left\.",
                rule,
            ):
                if at_target and lead >= number(found[1]) and turn.left <= number(found[2]):
                    return True, place
            elif found := re.fullmatch(r"If you are (\d+) or more behind, roll\.", rule):
                if -lead >= number(found[1]):
                    return False, place
            elif rule == (
                "Bank when your turn total reaches the number in the table. Below it, roll."
            ):
                return self.table_says_bank(turn), place
            else:
                assert "keep" in rule.lower(), f"Nobody has taught me to read: {rule}"
        raise AssertionError("No rule fits.")

    def table_says_bank(self, turn):
        held = [str(face) * size for face, size in enumerate(turn.sets, 1)]
        column = 2 if set(held) & set(self.big_sets) else 1
        for row in self.rows:
            ends = [int(n) for n in re.findall(r"\d+", row[0])]
            if ends[0] <= turn.left and (row[0].endswith("or more") or turn.left <= ends[-1]):
                cell = row[column]
                return cell == "any total" or (cell != "never" and turn.total >= number(cell))
        raise AssertionError("No row fits.")

    def keep(self, match):
        most = max(match.keeps, key=lambda keep: (keep.points, -len(keep.dice)))
        chosen = None
        for place, rule in enumerate(self.rules, 1):
            if rule == "If you can win for certain, keep the most points and bank.":
                if self.wins_for_certain(match, most.after.total):
                    return most, place
            elif rule.startswith(
                "Keep just one set, new or growing, with all its dice. Take the first on this list:"
            ):
                for face in re.findall(r"(\d)s", rule):
                    sets = [
                        keep
                        for keep in match.keeps
                        if set(keep.dice) == {face}
                        and [part.kind for part in keep.parts] in (["set"], ["join"])
                    ]
                    if sets and not chosen:
                        chosen = max(sets, key=lambda keep: len(keep.dice)), place
            elif rule.startswith("No such set? Keep just one die:"):
                for face in re.findall(r"a (\d)", rule):
                    if face in match.rolled and not chosen:
                        chosen = next(keep for keep in match.keeps if keep.dice == face), place
            elif rule == "None of these? Keep the most points.":
                chosen = chosen or (most, place)
            elif rule == (
                "Going to bank? Then keep the most points instead, "
                "unless that would make you roll on."
            ):
                turns = chosen[0].after, most.after
                would_bank = all(not t.left or self.banks(match, t)[0] for t in turns)
                return (most, place) if would_bank and most.points > chosen[0].points else chosen
        raise AssertionError("No rule fits.")
