"""The ways to read a file that doesn't say how its letters are encoded, likeliest first.

Detection libraries expect prose, and misjudge a short list of names. So each reading is judged
by whether its words could be spelt in a language that is saved that way.
"""

# Imported here so that they are in the first download.
import encodings.cp850
import encodings.cp874
import encodings.cp932
import encodings.cp949
import encodings.cp950
import encodings.cp1250
import encodings.cp1251
import encodings.cp1252
import encodings.cp1253
import encodings.cp1254
import encodings.cp1255
import encodings.cp1256
import encodings.cp1257
import encodings.cp1258
import encodings.gb2312
import encodings.gbk
import encodings.mac_roman  # noqa: F401
import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

JUDGED_WORDS = 100
_APOSTROPHE = r"(?<=[A-Z])’(?=[A-Z])|(?<=\b[DO])’|’s\b|(?<=s)’(?!\w)"


class Reading(NamedTuple):
    encoding: str
    label: str
    sample: str
    """A few of the words that depend on it."""


def _latin(*languages: str) -> tuple[str, ...]:
    """A word has a plain letter, unless it is the Irish Ó, and never four accented ones running."""
    return tuple(f"(?=.*[a-z]|ó$)(?!.*[^a-z]{{4}})(?:[a-z]|{accents})+" for accents in languages)


_WESTERN = _latin(
    "[àâçéêëîïôûüÿœ]|(?<!^)è(?![aeiou])",  # French, Dutch
    "[áéíóúüñ]",  # Spanish, Irish
    "[áàçéíïóúüñ]|(?<!^)[èò](?![aeouk])",  # Catalan, beside Spanish
    "[áâçéêíóôú]|ã(?=[eos]|$)|õ(?=e)",  # Portuguese
    "[äöüßéå]",  # German, Swedish, Finnish
    "[åæøé]",  # Danish, Norwegian
    "[àèéìòù]$",  # Italian
    "à|ò(?=[gimnr])",  # Scottish Gaelic
)
_CENTRAL = _latin(
    "[ąćęłńóśźż]",  # Polish
    "[áčďéěíňóřšťúůýž]",  # Czech
    "[áäčďéíĺľňóôŕšťúýž]",  # Slovak
    "[áéíóöőúüű]",  # Hungarian
    "[čćđšž]",  # Croatian, Slovene
    "[ăâîşţ]",  # Romanian
)
_GREEK = "(?!.*ς.)[α-ω]*[άέήίόύώ][α-ωϊϋ]*"
_HAN = "[\u4e00-\u9fff]+"
_ENCODINGS = (
    # The earlier wins a tie, so Icelandic waits for Turkish, which has the same bytes.
    ("cp1252", "Western European", _WESTERN),
    ("cp1250", "Central European", _CENTRAL),
    ("cp1254", "Turkish", _latin("[âçğıîöşûü\u0307]")),
    ("cp1252", "Western European", _latin("[áæðéíóöúýþ]")),
    ("cp1257", "Baltic", _latin("[āčēģīķļņšūž]", "[ąčęėįšųūž]", "[äõöüšž]")),
    ("cp1255", "Hebrew", ("(?!.*[ךםןףץ].)[א-ת]+(?<![כמנ])",)),
    ("cp1253", "Greek", (_GREEK,)),
    ("cp1251", "Cyrillic", ("(?![ъыь])(?=.*[аеиоуыэюяёєії])(?!.*[^аеиоуяёєії][йъ]$)[а-џґ]+",)),
    ("cp1253", "Greek", ("(?=.*[αεηιουω])[ά-ώ]+",)),  # Capitals have no accents.
    ("cp1256", "Arabic", ("[ء-يپچژکگ]+",)),
    ("cp932", "Japanese", ("[々ぁ-ー\u4e00-\u9fff]+",)),
    ("cp949", "Korean", ("[가-힣]+",)),
    ("gb2312", "Chinese, simplified", (_HAN,)),
    ("cp950", "Chinese, traditional", (_HAN,)),
    ("gbk", "Chinese, simplified", (_HAN,)),
    ("cp874", "Thai", ("[ก-๎]+",)),
    ("cp1258", "Vietnamese", _latin("[à-ãè-êìíò-õùúýăđĩũơưạ-ỹ]")),
    ("cp850", "Western European, MS-DOS", _WESTERN),
    ("mac_roman", "Western European, Macintosh", _WESTERN),
)


def readings(data: bytes) -> list[Reading]:
    """Every different way to read these bytes. The last encoding takes any, so there is one."""
    lines = b"\n".join(line for line in data.splitlines() if not line.isascii())
    judged = []
    for encoding, label, spellings in _ENCODINGS:
        with suppress(UnicodeDecodeError):
            words = _words(lines.decode(encoding))
            reading = Reading(encoding, label, ", ".join(word[:20] for word in words[:3]))
            judged.append((_fit(words, spellings), tuple(words), reading))
    distinct: dict[tuple[str, ...], Reading] = {}
    for _, spelt, reading in sorted(judged, key=lambda each: each[0], reverse=True):
        distinct.setdefault(spelt, reading)
    return list(distinct.values())


def _words(text: str) -> list[str]:
    """Those that hold more than plain letters."""
    text = unicodedata.normalize("NFC", text[:20_000])
    words = re.split(rf"[\0-@\[-`{{-\x7f\s]+|{_APOSTROPHE}|(?<= )[–—](?= )", text)
    return [word for word in dict.fromkeys(words) if not word.isascii()][:JUDGED_WORDS]


def _fit(words: list[str], spellings: tuple[str, ...]) -> tuple[float, float]:
    """The share of words that suit some language, then the share that suit the best one."""
    if not words:
        return 1, 1
    cased = [word.lower() for word in words if word.isupper() or word[1:] == word[1:].lower()]
    suited = [
        {n for n, word in enumerate(cased) if re.fullmatch(spelling, word[:40])}
        for spelling in spellings
    ]
    return len(set().union(*suited)) / len(words), max(map(len, suited)) / len(words)
