"""A puzzle of each kind of grid. All but the windoku were made with Simon Tatham's Solo."""

KINDS = {
    "4x4": (".43..2....1....."),
    "6x6": (".134..4......5..26.......3...5..1..."),
    "8x8": ("......213...8.....5..87....2....2.3.1.8..8....6..3.5.2.646...5.."),
    "12x12": (
        ".8..C1A.7B52...C..6..9...9..5.8.16.C.2...C..A......B.....1..C....6....47A...1...C...6..."
        ".A..23...5...7....96.6...4..B.23.....2.5...1.157..3....."
    ),
    "16x16": (
        "..98.3.C.1..B...3.E.F....C..4.62.6....B4.9...E.D12.G7...E......9.913.E5.7.6..4.G.G.F4.8D"
        "....2.A5..4....G.B....1.......F15A4..CE..D8...49....7G.......................5....179.3."
        "6B...2......CAD1....G...15...7.FA..4...3.D........3.D...8.....5EC75..B.2..9....."
    ),
    "9x9 x": (
        "9...........4.218....7...5.....6.4..6....85...1........7........4..........9..8..+x"
    ),
    "9x9 jigsaw": (
        "...76..4.....2.1...81.3..9........18.1...8.......8.4.....6..........7..........5.+jigsaw"
        "=aaaaabcccaaaabbcccbbbbbdcccbeddddfffeeeeddgffeheeidgffhhehidggfhhhhiiggfhiiiiiggg"
    ),
    "9x9 killer": (
        ".................................................................................+killer"
        "=abbcddeefaggchiiefjjkhhlimnookkllpmnqqrsttpnnuvrswxxyyuvzzwAAyyBBzzCCDyyEEEzFFDyy-10-10"
        "-5-9-19-8-10-16-14-10-16-16-11-14-10-13-8-10-17-9-7-7-10-7-44-24-10-7-12-8-22-12"
    ),
    "6x6 killer": (
        "....................................+killer=abbccdaeefcdggefhhiijjkkllmjnnoomppp-7-7-11-"
        "8-12-5-10-3-3-12-10-11-5-5-5-12"
    ),
    "7x7 jigsaw": (
        "1.........5........6..........2..5.4....2....6.32+jigsaw=aabbcccabbbdceabbddceaaffdceaff"
        "ddcefffdeeeggggggg"
    ),
    "9x9 x jigsaw": (
        "...5..7.........35..4.8....7...9..........3...4.2...6.2.........7..........6.....+x+jigs"
        "aw=aaaabbcccaaabbbccdabbbecccdaffbeecddfffeeedddfffeeeddghfhhiiiighhhiiiiighhhgggggg"
    ),
    "9x9 x killer": (
        ".................................................................................+x+kill"
        "er=aabbcdeffghhbcdeijgkkkldmijnnnllompqrrsttoupqvwsxyzupAvwxxyzBBACDDDyEEFFCCCGGHHFF-14-"
        "17-4-17-14-10-16-6-3-14-11-18-11-10-9-15-3-13-14-13-11-9-12-15-17-7-16-5-10-15-6-26-11-1"
        "3"
    ),
    "9x9 x windoku": (
        "......6....8...........2.48..........89....1721..9.....549...2......4.9..3.....7.+x+wind"
        "oku"
    ),
}
