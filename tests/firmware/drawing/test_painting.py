"""What reaches the glass, on a panel and on a framebuf."""

import base64
import itertools

import pytest
from PIL import Image

import font_art
import glass
import pixels
from nanodoku import Game, generate
from samples import BUILT_IN, SOLUTION

KINDS = [(9, None), (9, "jigsaw"), (9, "x+killer"), (9, "windoku"), (6, "x"), (12, None), (4, None)]
PUZZLES = [generate(1, "easy", size=size, variant=variant).puzzle for size, variant in KINDS]
SIZES = "64x32 72x40 96x64 128x64 128x128 160x128 240x135 296x128 240x240 240x320 320x240 320x320"
MONO = "colours.mono(0xFFFF, 0)"

# Now and then it has everything painted afresh, on a display of the other sort.
RANDOM_PLAY = """
random.seed({seed})
(display, glass), (other, fresh) = {first}({width}, {height}), {second}({width}, {height})
app = App(display, Keys(), colours={colours})
keys = 4 * "up down left right a a".split() + "b b h h m f u r / 0 k j q 1 2 3 4 5 6".split()
scenes = set()
for puzzle in {puzzles!r}:
    app.start(puzzle)
    app.screen.style(random.getrandbits(1), random.getrandbits(1))
    pressed = []
    while len(pressed) < 80:
        for _ in range(random.randint(1, 6)):
            point = random.randrange({width}), random.randrange({height})
            pressed.append(random.choice(keys + [point, point]))
            time.sleep_ms(random.choice((10, 700, 700, 200_000)))
            press(pressed[-1])
        sent.clear()
        name = type(app.scene).__name__
        scenes.add(name)
        framebuf.FrameBuffer(fresh, {width}, {height}, framebuf.RGB565).fill(0x1234)
        app.screen.display, app.screen.show = other, lambda since_key: None
        app.screen.forget()
        app.redraw()
        app.step()
        app.screen.display, app.screen.is_unshown = display, False
        del app.screen.show
        if fresh != glass:
            first = next(at // 2 for at in range(len(glass)) if fresh[at] != glass[at])
            raise AssertionError(name, first % {width}, first // {width}, pressed)
        if name not in ("Playing", "Hinting") and not random.getrandbits(2):
            app.start(puzzle)
give(sorted(scenes))
"""


@pytest.mark.parametrize("size", SIZES.split())
@pytest.mark.parametrize("colours", [MONO, "colours.mixed(colours.rgb565)"], ids=["mono", "colour"])
def test_after_any_keys_the_glass_equals_a_full_repaint(size, colours):
    width, height = map(int, size.split("x"))
    seed = SIZES.split().index(size) + (colours == MONO)
    first, second = ("buffered", "panel") if seed % 2 else ("panel", "buffered")
    [scenes] = glass.run(RANDOM_PLAY.format(puzzles=PUZZLES, **locals()))
    assert {"Playing", "Hinting", "Paused"} <= set(scenes)


def started(puzzle, display="panel(320, 240)", options=""):
    app = f"app = App(display, Keys(), {options})"
    return f"display, glass = {display}\n{app}\napp.start({puzzle!r})\n"


def picture(text, width, height):
    """As red, green and blue, from big-endian RGB565."""
    data = bytearray(base64.b64decode(text))
    data[0::2], data[1::2] = data[1::2], data[0::2]
    return Image.frombytes("RGB", (width, height), bytes(data), "raw", "BGR;16")


@pytest.mark.parametrize("puzzle", PUZZLES + [generate(1, "beginner", size=16).puzzle])
def test_a_cursor_key_sends_at_most_a_tenth_of_the_screen(puzzle):
    """With every mark on the grid. The timer moves too, but for a 4 by 4 with its huge cells."""
    [shares] = glass.run(
        started(puzzle)
        + """
press("f", "m")
shares = []
for key in 4 * (app.game.size * ["right"] + ["down"]):
    time.sleep_ms(1000 if app.game.size > 4 else 0)
    sent.clear()
    press(key)
    shares.append(sum(across * down for _, _, across, down in sent) / (320 * 240))
give(shares)
"""
    )
    assert 0 < min(shares) and max(shares) <= 0.1


def test_a_tick_sends_only_the_timer_and_rest_sends_nothing():
    code = "press()\nsent.clear()\npress()\ngive(sent)\ntime.sleep_ms(1000)\npress()\ngive(sent)"
    at_rest, [(x, y, width, height)] = glass.run(started(BUILT_IN) + code)
    assert at_rest == [] and x >= 240 and y + height <= 20


def test_a_panel_takes_at_most_6_kb():
    code = "import gc\ngc.collect()\nused = gc.mem_alloc()\nkept = Panel(320, 240, print)\n"
    [cost] = glass.run(code + "gc.collect()\ngive(gc.mem_alloc() - used)")
    assert 320 * 2 < cost <= 6000


def test_a_press_during_a_slow_repaint_counts():
    code = """
from nanodoku.app import Buttons
class Pin:
    def __init__(self, is_pressed):
        self.value = lambda: int(not (is_pressed and 20 <= time.now - start < 60))
display, glass = panel(320, 240)
send, start = display.send, -1000
display.send = lambda *rectangle: (send(*rectangle), time.sleep_ms(2))
app = App(display, Buttons(*[Pin(key == 3) for key in range(6)]))
"""
    code += f"press()\nstart = time.now\napp.start({BUILT_IN!r})\npress()\n"
    took, cursor = glass.run(code + "give(time.now - start)\ngive(app.sitting.cursor)")
    assert took > 100 and cursor == 41


FORMATS = {  # Each one's bits, and the colours of a program that has it
    "MONO_VLSB": (1, "colours.MONO"),
    "MONO_HLSB": (1, "colours.mono(0, 1)"),
    "MONO_HMSB": (1, "colours.MONO"),
    "GS2_HMSB": (2, "colours.mono(3, 0)"),
    "GS4_HMSB": (4, "colours.in_lut(lut, colours.rgb565)"),
    "GS8": (8, "colours.mixed(lambda *rgb: values.setdefault(rgb, 255 - len(values)))"),
    "RGB565": (16, "colours.mixed(colours.rgb565)"),
}


@pytest.mark.parametrize("name", FORMATS)
def test_a_framebuf_of_any_format_shows_what_a_panel_does(name):
    bits, colours = FORMATS[name]
    shown, expected = glass.run(
        f"""
lut, shown, values = bytearray(32), [], {{}}
class Display(framebuf.FrameBuffer):
    width, height = 208, 120
    def show(self):
        shown[:] = [self.pixel(x, y) for y in range(120) for x in range(208)]
display = Display(bytearray(208 * 120 * {bits} // 8), 208, 120, framebuf.{name})
app = App(display, Keys(), colours={colours})
app.start({BUILT_IN!r})
press("1", "right", "f", "/", "3")
palette = app.screen.colours.palette()
give([colours.rgb565(*palette[value]) for value in shown])
assert lut[24:] == bytes(8)
"""
        + started(BUILT_IN, "panel(208, 120)", f"colours={MONO}" if bits < 4 else "")
        + 'press("1", "right", "f", "/", "3")\n'
        + 'give([int.from_bytes(glass[at : at + 2], "little") for at in range(0, len(glass), 2)])'
    )
    assert shown == expected and len(set(shown)) >= (2 if bits < 4 else 9)


def test_a_buffer_by_columns_has_the_top_pixel_in_the_highest_bit():
    columns, shot = glass.run(
        "foreign = bytearray(296 * 16)\n"
        + started(BUILT_IN, "Buffer(foreign, 296, 128, BY_COLUMNS, lambda: None), None")
        + "press()\ngive(list(foreign))\n"
        + started(BUILT_IN, "buffered(296, 128)", f"colours={MONO}")
        + "press()\nshoot(glass)"
    )
    points = itertools.product(range(296), range(128))
    lit = {(x, y) for x, y in points if columns[16 * x + y // 8] & 0x80 >> y % 8}
    assert lit == pixels.lit(picture(shot, 296, 128).convert("L")) != set()


def test_the_backlight_goes_off_when_idle_and_a_key_only_wakes_it():
    code = """
def note():
    give([light[-1], len(light), app.sitting.cursor, len(sent)])
    sent.clear()
for key, pause in (None, 299_000), (None, 2_000), (None, 60_000), ("right", 0), ("right", 0):
    time.sleep_ms(pause)
    press(key)
    note()
"""
    start = "light = []\n" + started(BUILT_IN, options="backlight=light.append") + "press()"
    lit, dark, still_dark, woken, moved = glass.run(start + code)
    assert (lit[:3], dark[:3], still_dark) == ([1, 1, 40], [0, 2, 40], [0, 2, 40, 0])
    assert (woken[:3], moved[:3]) == ([1, 3, 40], [1, 3, 41])


def changed_cells(one, other):
    """Of a 9 by 9 at 320 by 240."""
    corners = [(4 + cell % 9 * 26, 3 + cell // 9 * 26) for cell in range(81)]
    boxes = [(x, y, x + 24, y + 24) for x, y in corners]
    return {at for at, box in enumerate(boxes) if one.crop(box) != other.crop(box)}


@pytest.mark.parametrize("puzzle", PUZZLES[:2], ids=["classic", "jigsaw"])
def test_shading_changes_just_the_peers_of_the_cursor(puzzle):
    code = "press('up')\nshoot(glass)\napp.screen.style(False, True)\npress('z')\nshoot(glass)"
    plain, shaded = [picture(shot, 320, 240) for shot in glass.run(started(puzzle) + code)]
    regions = puzzle.partition("=")[2] or [(cell // 27, cell % 9 // 3) for cell in range(81)]
    peers = {c for c in range(81) if c // 9 == 3 or c % 9 == 4 or regions[c] == regions[31]}
    assert changed_cells(plain, shaded) == peers - {31}


def test_the_key_of_a_digit_fades_while_the_grid_has_enough_of_it():
    puzzle = SOLUTION.replace("1", ".", 1).replace("2", ".", 1)
    cell = puzzle.index(".") if SOLUTION[puzzle.index(".")] == "1" else puzzle.rindex(".")
    code = f"press()\nshoot(glass)\nfor digit in 1, 0:\n    app.game.enter({cell}, digit)\n"
    shots = glass.run(started(puzzle) + code + "    press()\n    shoot(glass)")
    keys = [(241 + 26 * (at % 3), 38 + 26 * (at // 3)) for at in range(9)]
    for shot, dark in zip(shots, ({1, 2}, {2}, {1, 2}), strict=True):
        grey = picture(shot, 320, 240).convert("L")
        darkest = [grey.crop((x, y, x + 24, y + 24)).getextrema()[0] for x, y in keys]
        assert {digit for digit, value in enumerate(darkest, 1) if value < 100} == dark


def contrast(one, other):
    """As the WCAG define it."""

    def luminance(colour):
        parts = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    return max(luminance(one) / luminance(other), luminance(other) / luminance(one))


@pytest.mark.parametrize("dark", [False, True])
def test_each_ink_can_be_read_on_each_ground(dark):
    [(paper, ink, _, entry, mark, shade, cursor, lit, pattern, strike, place, near)] = glass.run(
        "set = {}\ncolours.in_palette(lambda place, *rgb: set.update({place: rgb}))"
        f".choose({dark})\ngive([set[place] for place in range(len(set))])"
    )
    assert (sum(paper) < sum(ink)) == dark and contrast(ink, pattern) >= 3
    for ground in paper, shade, cursor, lit, near:
        assert min(contrast(one, ground) for one in (ink, entry, mark, strike, place)) >= 3


def mono_shots(puzzle, width, height, *runs):
    code = started(puzzle, f"buffered({width}, {height})", f"colours={MONO}")
    code += "".join(f"press(*{keys.split()!r})\nshoot(glass)\n" for keys in runs)
    return [pixels.lit(picture(shot, width, height).convert("L")) for shot in glass.run(code)]


def test_on_an_oled_each_empty_cell_has_a_dot_and_neighbours_stand_apart():
    [shot] = mono_shots(BUILT_IN, 128, 64, "up up up up left left left left")
    for cell in range(2, 81):
        left, top = cell % 9 * 9, cell // 9 * 7
        inside = {x for x, y in shot if 0 < x - left < 9 and 0 < y - top < 7 and x != 9}
        if cell not in (9, 10):  # Beside the cursor
            assert (len(inside) == 1) == (BUILT_IN[cell] == ".")
            assert left + 3 <= min(inside) and max(inside) <= left + 7


SAID = """
from nanodoku.drawing.font import Font
said, line = [], Font.line
Font.line = lambda font, text, *place: said.append((text, font.height)) or line(font, text, *place)
"""


def last_degree(width, height, options=""):
    """The lines of a hint's step, with their heights, and the picture."""
    code = 'press("h", "a")\nsaid.clear()\npress("a")\ngive(said)\nshoot(glass)'
    said, shot = glass.run(SAID + started(BUILT_IN, f"buffered({width}, {height})", options) + code)
    return said, picture(shot, width, height)


def test_on_an_oled_a_hint_letters_the_cell_that_it_names():
    [(cell, digit)] = Game(BUILT_IN).hint().placements
    said, shot = last_degree(128, 64, f"colours={MONO}")
    assert f"C is {digit}" in " ".join(text for text, _ in said)
    left, top = cell % 9 * 8 + 4, cell // 9 * 7 + 1 + (cell // 9 % 3 == 0)
    rows = [[shot.getpixel((left + x, top + y))[0] for x in range(4)] for y in range(5)]
    art = " ".join("".join("." if is_lit else "#" for is_lit in row) for row in rows)
    assert art == ".### #... #... #... .###"


@pytest.mark.parametrize(
    ("width", "height", "letters"), [(128, 128, 8), (240, 135, 16), (240, 240, 16), (320, 240, 16)]
)
def test_a_hint_stands_beside_the_grid_in_letters_that_suit_the_screen(width, height, letters):
    said, shot = last_degree(width, height, "colours=colours.mixed(colours.rgb565)")
    words = [(text, size) for text, size in said if len(text) > 1 and text.isprintable()]
    assert {size for _, size in words} == {letters}
    assert "Apply" in said[-1][0]
    assert [rgb for _, rgb in shot.getcolors() if min(rgb[:2]) > 230 and rgb[2] < 200]  # Lit cells


@pytest.mark.parametrize(("width", "height"), [(72, 40), (96, 64)])
def test_where_a_hint_takes_turns_with_the_grid_its_text_says_that_a_shows_that(width, height):
    code = started(BUILT_IN, f"buffered({width}, {height})") + 'press("h")\ngive(said[-1][0])'
    assert glass.run(SAID + code)[0].startswith("Show")


def test_at_240_by_240_marks_are_digits():
    plain, *marked = mono_shots(BUILT_IN, 240, 240, "left", "right m 1 left", "right 1 8 left")
    in_grid = [{(x, y) for x, y in shot - plain if y < 182} for shot in marked]
    corners = [(max(x for x, _ in mark), min(y for _, y in mark)) for mark in in_grid]
    assert pixels.small_digit(in_grid[0], corners[0][0] - 2, corners[0][1]) == "1"
    assert pixels.small_digit(in_grid[1], corners[1][0] - 3, corners[1][1]) == "8"


FONT = """
from nanodoku.drawing.font import Font, LargeFont
small, large = Font(), LargeFont()
def art(font, text):
    [(_, _, _, _, shape)] = font.line(text, 0, 999, font.height)
    return [[shape.pixel(x, y) for x in range(font.width(text))] for y in range(font.height)]
"""


def test_each_letter_is_as_its_picture_and_any_other_character_shows_as_a_box():
    others = [*"\0\t\x7f\x80×ý€ł数😀"]
    assert set(font_art.PICTURES) > set(map(chr, range(32, 127))) | set("äöüßéèçñ")
    stands_for = (
        {one: one for one in font_art.PICTURES} | dict.fromkeys(others, "\x7f") | {"Ö": "ö"}
    )
    shapes = glass.run(FONT + f"for one in {list(stands_for)!r}:\n    give(art(small, one))")
    drawn = [["".join(".#"[pixel] for pixel in row) for row in shape] for shape in shapes]
    assert drawn == [font_art.PICTURES[one] for one in stands_for.values()]


def test_large_letters_are_the_small_ones_doubled():
    small, large = glass.run(
        FONT + 'for font in small, large:\n    give(art(font, "Lösung 100% 数"))'
    )
    assert large == [[pixel for pixel in row for _ in "12"] for row in small for _ in "12"]


def test_a_text_that_is_too_long_is_cut_with_a_sign_or_wrapped_whole():
    text = "Größtes Rätselheft 数独 " + 30 * "W"
    code = f"""
for width in range(12, 200, 7):
    texts = [small.clipped({text!r}, width)] + small.wrapped({text!r}, width)
    give([texts, max(map(small.width, texts)) <= width])
"""
    for (clipped, *lines), fits in glass.run(FONT + code):
        assert fits and clipped.endswith("..") and text.startswith(clipped[:-2])
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
