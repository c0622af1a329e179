"""Drives the table's figures on the host, as a visitor would."""

import re
from html import unescape

from rollbank import GAMES, Careful, Keep, Roll
from rollbank_lessons.kit import Store, Visit
from rollbank_site.table import felt
from rollbank_site.table.pages import PlayGame


class Browser:
    """One browser's storage, and the messages that its pages have shown."""

    def __init__(self, texts=None):
        self.notices = []
        self.store = Store(texts, notify=self.notices.append)

    def visit(self, fragment="", **query):
        query = {name: str(value) for name, value in query.items()}
        return Visit("", "/", query, fragment, self.store, self.notices.append)

    def table(self, game="toss-up", fragment="", **query):
        visit = self.visit(fragment, **query)
        with visit.active():
            return dict(PlayGame(GAMES[game]()).open(visit))["table"]

    def follow(self, link):
        game, fragment = re.fullmatch(r"/play/([a-z-]+)/#(.*)", link).groups()
        return self.table(game, fragment)


def text(figure):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", str(figure.html()))).split())


def wait(figure):
    while figure.busy:
        figure.work()


def make(table, move):
    if isinstance(move, Keep):
        for place in felt.places(table.match, move.dice):
            table.pick(place)
    press = (
        table.keep
        if isinstance(move, Keep)
        else table.roll
        if isinstance(move, Roll)
        else table.bank
    )
    press(table.game.stamp)


def play_out(table, like=None):
    while not table.match.over:
        if table.bots_turn:
            table.skip()
        else:
            make(table, (like or Careful()).choose(table.match).move)
        wait(table)
    return table


def reviewed(table):
    table.toggle_review()
    wait(table)
    return table.ready_debrief
