"""The figures of "Counting in Greed"."""

from rollbank_lessons.figures.counting.bust_builder import BustBuilder
from rollbank_lessons.figures.counting.fewer_dice import FewerDice
from rollbank_lessons.figures.counting.one_or_five import OneOrFive
from rollbank_lessons.figures.counting.orders import Orders
from rollbank_lessons.figures.counting.rarity import RarityAndPay

__all__ = ["BustBuilder", "FewerDice", "OneOrFive", "Orders", "RarityAndPay"]
