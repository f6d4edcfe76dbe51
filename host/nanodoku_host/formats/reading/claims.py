"""What words say about rules, and how much that weighs where they stand."""

import calendar
import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from nanodoku import rules

from .items import Claim, Weight

_OTHER_NAMES = {  # For our variants
    "x": "diagonal diagonals diagonale diagonalen diagonales diagonali diagonaal diag",
    "windoku": "hyper windows nrc",
    "jigsaw": "irregular irrégulier squiggly nonomino chaos region regions",
    "killer": "cage cages sumdoku killercage killercages",
}
_STEMS = re.compile(  # Of variants, in languages that inflect or join their words
    "диагонал|киллер|убийц|фигурн|przekąt|diagonál|対角|对角|對角|대각|キラー|杀手|殺手|킬러"
    "|ジグソー|幾何|锯齿|不规则|不等号|サムナンプレ",
    re.IGNORECASE,
)
_FOREIGN = re.compile(  # Rules that we lack
    r"""\b (?: (?:anti|non) [ ]? (?:knight|king|queen|diagonal|consecutive|windoku)
             | knight | consecutive | no[ ]?touch | disjoint | offset | toroidal | samurai
             | thermo(?:meter)? | arrow | sandwich | kropki | renban | whisper | palindrome
             | xv | quadruple | fortress | skyscraper | futoshiki | kenken | calcudoku | str[ ]?t
             | asterisk | girandola | argyle | cent(?:er|re)[ ]?dot | latin[ ]square
             | odd[ ]?even | even[ ]?odd | greater[ ]?than | inequalit(?:y|ie) | magic[ ]?square
             | dg | percent | clone | gattai | twodoku | sukaku | sujiken
             | one[ ]diagonal | miracle | little[ ]?killer
             | (?:between|region[ ]?sum)[ ]?line | x[ ]?sum
             | extra[ ]?(?:region|group|house|unit)
           ) s? \b
    """,
    re.VERBOSE,
)
_CLASSIC = {"classic", "classical", "standard", "normal", "regular", "vanilla", "plain"}
_RULE_KEYS = {
    *"variant variants variation type types kind mode rule rules ruleset".split(),
    *"constraint constraints subtype puzzletype gametype gamemode".split(),
    *"variante typ tipo regeln reglas règles".split(),
}
_ORDINARY = {  # Words that add no rule
    *_CLASSIC,
    *_RULE_KEYS,
    *"default basic usual ordinary original traditional simple number place mini giant".split(),
    *"beginner very easy medium moderate intermediate hard difficult tough expert".split(),
    *"diabolical fiendish evil extreme master daily level difficulty".split(),
    *"puzzle puzzles game grid board size row rows column columns box boxes".split(),
    *"play player solve solver solo index".split(),
    *"dio qio".split(),  # An ESP32 prints "mode:DIO" as it starts.
    *"is has use and with plus both the apply by true yes on enabled".split(),
    *"extra additional special global local active".split(),
    *"name id label text description list set map".split(),
}
_NO_VARIANT = re.compile(
    r"""\d \s* [x×] \s* \d+ (?:\s*regions?)?        # 9x9, 3 x 3 regions
      | columns? \W+ (?:and\s)? regions?            # rows, columns and regions
      | \b x \W? (?:wing|chain|cycle)               # Techniques
      | sudokus?
    """,
    re.VERBOSE,
)
_COMPOUND = re.compile(  # How variants are named, whatever the word
    r"""(?<![\w'’]) ([^\W\d_]{1,20}?) [-_ ]? (?:su)?dokus? \b    # Frame Sudoku, Wordoku
      | (?<=sudoku) [-_ ] \(? ([^\W\d_]+)                         # Sudoku Twins
    """,
    re.VERBOSE,
)
_EVERYDAY = {  # Words beside "Sudoku", or keys above puzzles, that name no variant
    *_ORDINARY,
    *(name.lower() for name in (*calendar.day_name, *calendar.month_name)),
    *"a an my our your this of for from in to no nr first new hardest empty test sample".split(),
    *"example week weekly weekend morning evening collection solution data items results".split(),
    *"su open pseu web nano ho t".split(),  # Of the word itself, and of programs' names
}
_TALK_OF_RULES = {*"shaded grey gray circled circles adjacent corner sums odd even extra".split()}
_CLASS_KEYS = {"category", "style", "genre"}  # Their values may be variants, or anything else.
_TWO_CELLS = re.compile(
    r"""(?: (?: r\dc\d                  # r1c2
              | [([] \d,[ ]?\d [])]     # (0,1) or [0, 1]
            ) \W{0,3}
        ){2}
    """,
    re.VERBOSE | re.IGNORECASE,
)
_VAGUE = {"variant", "constraints", "colour", "color", "king", "kings"}  # Signs, and no more
_DENIALS = {"no", "not", "non", "without", "except", "false"}
_ON = ("1", "1.0", "true", "yes", "on", "y")
_OFF = ("", "0", "0.0", "false", "no", "off", "n", "none", "null", "nan", "n/a", "-")
_ALWAYS_ON = {"boxes", "rows", "columns", "unique", "distinct"}
_AROUND = " \t,;*\"'()[]{}"
_ASIDES = {  # Keys under which nothing is about rules
    *"symmetry technique techniques sentence step steps then hints moves history".split(),
    *"where author user candidates notes marks color colour".split(),
}
_SETTING = re.compile(
    r"""(?<![\w-]) (?P<key> (?:[A-Za-z]{1,20}[ ])? [^\W\d][\w-]{0,30} )      # Puzzle type
        [*"']{0,2} [ ]* [:=]
        (?P<value> .{0,500}? )                                              # up to the end,
        (?= $ | \s[\w-]{1,30}[:=] | [,;|][\w ]{1,30}[:=] )                  # or the next setting
    """,
    re.VERBOSE,
)


class Meaning(NamedTuple):
    variants: list[str]  # Ours, by their words in a puzzle's text
    foreign: list[str]
    unknown: list[str]
    words: list[str]

    @property
    def names_rules(self) -> bool:
        return bool(self.variants or self.foreign)

    @property
    def is_classic(self) -> bool:
        return not (self.names_rules or _CLASSIC.isdisjoint(self.words))


@functools.lru_cache(maxsize=256)
def meaning(text: str) -> Meaning:
    text = re.sub("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", text).lower()  # isXSudoku
    text = re.sub(r"diagonal[-+/\\\d](?!\w)", "one diagonal", text)  # diagonal+, diagonal1
    phrase = " ".join(re.findall(r"[^\W\d_]+", _NO_VARIANT.sub(" ", text)))
    ours = {
        name: row.word
        for row in rules.VARIANTS
        for name in (row.word, *_OTHER_NAMES.get(row.word, "").split())
    }
    foreign = [name for name in _FOREIGN.findall(phrase) if name not in ours]
    words = _FOREIGN.sub(lambda name: name[0] if name[0] in ours else "", phrase).split()
    variants = [ours[word] for word in words if word in ours]
    unknown = [word for word in words if word not in ours and word not in _ORDINARY]
    return Meaning(variants, foreign, unknown, words)


def stated(text: str, where: str) -> list[Claim]:
    """Words in a place for rules: a label such as "anti-knight", or a sentence."""
    text = text.strip(_AROUND)
    said = meaning(text)
    if text.lower() in _OFF:
        return []
    is_long = len(text.split()) > 3 or said.words[:1] == ["a"] or text.endswith((".", "!"))
    is_a_code = text.isdecimal()  # For who knows what
    if (said.unknown and is_long) or is_a_code or not _DENIALS.isdisjoint(said.words):
        return [Claim(where, text, Weight.SENTENCE)]
    return [Claim(where, text)] if said.names_rules or said.unknown or said.is_classic else []


def signs(text: str, where: str) -> list[Claim]:
    """Words in any other place."""
    weight = _weight_of(re.sub(r"\d+", "0", text))  # Numbered titles are weighed only once.
    weight = weight or (Weight.FAINT if is_a_layout(text) else None)
    return [Claim(where, text.strip(" \t#,;+"), weight)] if weight else []


@functools.lru_cache(maxsize=256)
def _weight_of(text: str) -> Weight | None:
    said = meaning(text)
    is_vague = is_for_rules(text) or not _VAGUE.isdisjoint(said.words)
    if said.names_rules or is_vague or _STEMS.search(text):
        return Weight.SIGN
    text = re.sub("^#D(?=[A-Z])", "", text).lower()  # SudoCue's mark for a description
    beside = {before or after for before, after in _COMPOUND.findall(text)}
    return Weight.FAINT if beside - _EVERYDAY or _TALK_OF_RULES.intersection(said.words) else None


def is_a_layout(text: str) -> bool:
    """Whether it may be a cage or a region, in a spelling or a place that is not read."""
    labels = re.sub(r"\W", "", text)
    is_a_map = (
        len(labels) in (9, 81) and len(re.findall(r"([^0])(?=\1)", labels)) >= len(labels) / 3
    )
    return is_a_map or bool(_TWO_CELLS.search(text))


def as_a_class(text: str, where: str) -> list[Claim]:
    """Words where any that is not known may name a variant, such as a key above puzzles."""
    is_unknown = not _EVERYDAY.issuperset(meaning(text).words)
    return signs(text, where) or ([Claim(where, text, Weight.FAINT)] if is_unknown else [])


def weakened(claim: Claim) -> Claim:
    return claim._replace(weight=Weight.NEARBY) if claim.weight is Weight.STATED else claim


def distinct(said: Iterable[Claim]) -> list[Claim]:
    """The first of those that come to the same, so that no file can pile them up."""
    firsts: dict[object, Claim] = {}
    for claim in said:
        words = meaning("" if claim.is_spelled else claim.text)
        gist = (frozenset(words.variants), not words.foreign, not words.unknown, words.is_classic)
        firsts.setdefault((claim.weight, claim[1:] if claim.is_spelled else gist), claim)
    return list(firsts.values())


def is_aside(key: str) -> bool:
    return key.lower() in _ASIDES


def is_for_rules(key: str) -> bool:
    """Whether the value under this key names rules, as under "variant" or "gameMode"."""
    said = meaning(key)
    return not (_RULE_KEYS.isdisjoint(said.words) or said.unknown or said.names_rules)


def is_a_rule(key: str) -> bool:
    """Whether the key itself names one, as "isDiagonal" does."""
    said = meaning(key)
    return said.names_rules and not said.unknown


@functools.lru_cache(maxsize=256)
def is_about_rules(key: str) -> bool:
    return is_for_rules(key) or is_a_rule(key)


def in_field(key: str, value: str, where: str, is_among_rules: bool = False) -> list[Claim]:
    if is_aside(key):  # Notes may be words, rather than pencil marks.
        return signs(value, where) if key.lower() == "notes" else []
    if key == "x" and value.isdecimal() and not is_among_rules:  # It may be a position.
        return signs(key, where) if value in _ON else []
    if is_for_rules(key) or (is_among_rules and not key):
        return stated(value, where)
    if not (is_among_rules or is_a_rule(key)):
        if value.lower() == "true":
            return as_a_class(key, where)
        return (as_a_class if key.lower() in _CLASS_KEYS else signs)(value, where)
    if value.lower() in _OFF:
        is_dropped = not _ALWAYS_ON.isdisjoint(meaning(key).words)
        return [Claim(where, f"{key}: {value}", Weight.SENTENCE)] if is_dropped else []
    is_a_tick = value.lower() == "x" and is_a_rule(key)
    is_a_switch = value.lower() in _ON or value.isdecimal() or is_a_tick
    return stated(key, where) + ([] if is_a_switch else stated(value, where))


def in_text(text: str, where: str) -> list[Claim]:
    """A title, a comment or a name. Settings such as "Variant: x" state rules, even there."""
    found = []
    for setting in settings_in(text):
        key, value = setting["key"], setting["value"].strip(_AROUND)
        found += in_field(key, value, where)
        text = text.replace(setting[0], " ")
    return found + signs(text, where)


def settings_in(text: str) -> list[re.Match[str]]:
    """Those about rules. "Killer: 12 May" is a title, but "Killer: yes" is not."""
    return [
        setting
        for setting in _SETTING.finditer(text)
        if (value := setting["value"].strip(_AROUND).lower())
        and (is_for_rules(setting["key"]) or (is_a_rule(setting["key"]) and value in _ON + _OFF))
    ]


def in_link(link: str, where: str) -> list[Claim]:
    """A page's name states rules if it is made of known words, and is a sentence if not."""
    address, *settings = re.split("[?&#]", link)
    folder, _, page = address.rstrip("/").rpartition("/")
    page = page.partition(".")[0] if folder.strip("/") and not folder.endswith(":/") else ""
    found = [Claim(where, page, Weight.SENTENCE)] if meaning(page).unknown else stated(page, where)
    for key, _, value in (setting.partition("=") for setting in settings):
        found += in_field(key, value, where)
    return found + signs(address, where)
