use board::formats::{BUILT_IN, PackFault, read, write};
use board::{Bonus, Brick, Census, Pack};

const NATIVE: &str = r#"name = "Café"

[[level]]
name = "Zoë's first"
bricks = """
..rr..........
..3#..........
"""
bonuses = """
..l...........
"""

[[level]]
bricks = """
.......*......
"""
"#;

fn lbreakout() -> String {
    let grid = |first: &str| format!("{first}\n{}", "..............\n".repeat(17));
    let level = |title, bricks| {
        format!("Level:\nZoë\n{title}\nBricks:\n{}Bonus:\n{}", grid(bricks), grid("..l..........."))
    };
    format!("Version: 1.00\n{}{}", level("One", "..dcE#@!......"), level("Two", "#xF..........."))
}

fn pack(text: &str) -> Pack {
    read(text.as_bytes(), "file").unwrap().pack
}

fn fault(text: &str) -> String {
    read(text.as_bytes(), "file").unwrap_err().to_string()
}

#[test]
fn both_formats_are_told_by_content() {
    let (ours, theirs) = (pack(NATIVE), pack(&lbreakout()));
    assert_eq!(
        (ours.name.as_str(), ours.census()),
        ("Café", Census { levels: 2, bricks: 4, walls: 1, bonuses: 1 })
    );
    assert_eq!(
        (theirs.name.as_str(), theirs.census()),
        ("file", Census { levels: 2, bricks: 5, walls: 4, bonuses: 2 })
    );
    let first = &theirs.levels[0];
    assert_eq!(
        (first.author.as_str(), first.name.as_str(), first.bonuses.0[0][2]),
        ("Zoë", "One", Some(Bonus::Life))
    );
    assert_eq!(
        first.bricks.0[0][2..8],
        [Brick::Red, Brick::Armour3, Brick::Wall, Brick::Stone, Brick::Prism, Brick::Seed]
            .map(Some)
    );
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let each_line = |text: &str, change: &dyn Fn(&str) -> String| {
        text.lines().map(|line| change(line) + "\n").collect::<String>().into_bytes()
    };
    let is_row = |line: &str| line.len() == 14 && line.contains("..");
    for clean in [NATIVE.to_string(), lbreakout()] {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{}", clean.replace('\n', "\r\n"))
                .encode_utf16()
                .flat_map(to_bytes)
                .collect()
        };
        let variants: [(&str, Vec<u8>); 12] = [
            ("CRLF", clean.replace('\n', "\r\n").into()),
            ("byte-order mark", format!("\u{feff}{clean}").into()),
            ("UTF-16", utf16(u16::to_le_bytes)),
            ("UTF-16, big-endian", utf16(u16::to_be_bytes)),
            ("trailing spaces", each_line(&clean, &|line| format!("{line}  "))),
            ("all indented", each_line(&clean, &|line| format!("    {line}"))),
            (
                "grid indented",
                each_line(&clean, &|line| {
                    if is_row(line) { format!("  {line}") } else { line.into() }
                }),
            ),
            (
                "tabs",
                each_line(&clean, &|line| {
                    if is_row(line) { format!("\t{line}") } else { line.into() }
                }),
            ),
            (
                "short rows",
                each_line(&clean, &|line| {
                    if is_row(line) { line.trim_end_matches('.').into() } else { line.into() }
                }),
            ),
            (
                "blank lines",
                clean.replace("Level:", "\n\nLevel:").replace("[[level]]", "\n\n[[level]]").into(),
            ),
            (
                "comments",
                clean
                    .replace("Level:", "# next\nLevel:")
                    .replace("[[level]]", "# next\n[[level]]")
                    .into(),
            ),
            ("no final newline", clean.trim_end().into()),
        ];
        for (name, bytes) in variants {
            assert_eq!(
                read(&bytes, "file").map(|reading| reading.pack),
                Ok(pack(&clean)),
                "{name}"
            );
        }
    }
}

#[test]
fn a_fault_names_its_line_and_cause() {
    let force = |fields| format!("{NATIVE}[[level.force]]\nkind = \"well\"\nat = [7, 9]\n{fields}");
    let cases = [
        (NATIVE.replace("..3#", "..3Z"), "line 7: 'Z' in column 4 is not a brick"),
        (NATIVE.replace("..l.", "..L."), "line 10: 'L' in column 3 is not a bonus"),
        (NATIVE.replace("..rr", "..rrr"), "line 6: this row has 15 cells"),
        (NATIVE.replace("..rr", ". rr"), "line 6: a row has a space"),
        (NATIVE.replace("..rr", &"r\n".repeat(18)), "line 24: a grid has 18 rows at most"),
        (NATIVE.replace("bonuses", "bonus"), "line 9: unknown field `bonus`"),
        (NATIVE.replace("first\"", "first"), "line 4: "),
        (format!("format = 2\nnovelty = 1\n{NATIVE}"), "line 1: this Ringout reads format 1"),
        (force("radius = 2\nstrength = nan"), "line 17: a force's strength must be from 1 to 10"),
        (String::new(), "there is no level"),
        (lbreakout().replace('\n', "\r"), "its lines end in CR alone"),
        (
            format!("name\u{a0}= 'x'\n{NATIVE}"),
            r#"line 1: invalid unquoted key, expected letters, numbers, `-`, `_`, in "name\u{a0}= 'x'""#,
        ),
        (
            lbreakout().replacen("..............\n", "", 1),
            "line 5: the grid under \"Bricks:\" has 17 rows",
        ),
        (
            lbreakout().replacen("..............\n", "..............\n..............\n", 1),
            "line 5: the grid under \"Bricks:\" has 19 rows",
        ),
        (lbreakout() + "Level:\nZoë\n", "line 84: the level that begins here has no \"Bricks:\""),
    ];
    for (text, expected) in cases {
        assert!(fault(&text).starts_with(expected), "{expected} / {}", fault(&text));
    }
}

#[test]
fn latin_1_is_an_error_in_our_format_and_a_note_in_lbreakouts() {
    let latin_1 = |text: &str| text.chars().map(|letter| letter as u8).collect::<Vec<_>>();
    assert!(
        read(&latin_1(NATIVE), "file")
            .unwrap_err()
            .to_string()
            .starts_with("line 1: this is not UTF-8")
    );
    assert_eq!(read(&latin_1(&lbreakout()), "file").unwrap().notes[0].line, Some(3));
}

#[test]
fn nothing_is_left_out_in_silence() {
    let odd = lbreakout().replace("#xF...........", "#Q............d");
    let notes: Vec<_> =
        read(odd.as_bytes(), "file").unwrap().notes.iter().map(PackFault::to_string).collect();
    assert_eq!(
        notes,
        [
            "line 47: 'Q' means nothing under \"Bricks:\"; the cell is empty",
            "line 47: 'd' is beyond column 14 and is left out",
            "level 2 has nothing to destroy and is skipped"
        ]
    );
}

#[test]
fn the_limits_hold() {
    assert!(fault(&" ".repeat(Pack::MAX_BYTES + 1)).contains("16 MiB"));
    let levels = |count| "[[level]]\nbricks = \"r\"\n".repeat(count);
    assert_eq!(pack(&levels(10_000)).levels.len(), 10_000);
    assert!(fault(&levels(10_001)).contains("10000 levels"));
}

#[test]
fn writing_and_reading_back_changes_nothing() {
    let mut awkward = pack(&lbreakout());
    awkward.name = board::Title::new("\"\"\" \\ ''' [[level]]");
    awkward.levels.push(Default::default());
    awkward.levels[0].bricks.0.rotate_right(5);
    for original in BUILT_IN.iter().map(|built_in| built_in.pack()).chain([awkward]) {
        assert_eq!(pack(&write(&original)), original);
    }
}

#[test]
fn a_flood_of_toml_is_refused_unparsed_and_levels_are_found_however_they_are_headed() {
    let read = |text: &str| board::formats::read(text.as_bytes(), "");
    for (start, unit) in [("a = [", "1,"), ("a = [", "{a=1},"), ("", "a.a.a.a=1\n"), ("", "\n")] {
        let fault = read(&format!("{start}{}", unit.repeat(1_100_000))).unwrap_err();
        assert!(fault.cause.contains("far more here than a level can hold"), "{unit:?}: {fault}");
    }
    let headed = "name = 'N'\n [[ level ]] # a\nhint = '''\n[[level]]'''\nbricks = 'r'\n[['level']]\nbricks = 'g'\n";
    let inline = format!("level = [{}]", "{ name = 'L', bricks = 'r' },".repeat(10_000));
    let counts = [headed, &inline].map(|text| read(text).unwrap().pack.levels.len());
    assert_eq!(counts, [2, 10_000]);
    assert_eq!(read(&format!("{headed}\n[[level]]\nbricks = 7")).unwrap_err().line, Some(10));
}

#[test]
fn a_fault_in_a_group_or_a_phase_is_named_with_its_line() {
    let level = "[[level]]\nbricks = \"..EE\"\n";
    let group = |keys: &str| format!("[[level.group]]\nfrom = [2, 0]\nto = [3, 0]\n{keys}\n");
    let cases = [
        (
            group("path = [[11, 0]]"),
            "line 3: the stop [11, 0] takes this group off the grid; it can go from [-2, 0] to [10, 17]",
        ),
        (group("path = [[nan, 0]]"), "takes this group off the grid"),
        (group("path = [[1, 0, 2]]"), "each stop of a path is [columns, rows]"),
        (group("path = []"), "must have 1 to 8 stops"),
        (group("path = [[1, 0]]\nspeed = 9"), "speed must be from 0.2 to 4, not 9"),
        (group("path = [[1, 0]]").repeat(2), "line 7: this group shares cells with group 1"),
        (
            group("path = [[1, 0]]").replace("[3, 0]", "[14, 0]"),
            "from [0, 0] to [13, 17], not [14, 0]",
        ),
        ("[[level.phase]]\ncurse = \"l\"".into(), "a curse must be a bad bonus, and Life is not"),
        ("[[level.phase]]\nfire_every = 0".into(), "fire_every must be from 1 to 20, not 0"),
        ("[[level.phase]]\n".repeat(6), "line 8: a level may have 5 phases at most"),
        ("scenery = \"moon\"".into(), "expected one of `daybreak`"),
    ];
    for (rest, cause) in cases {
        let fault = fault(&format!("{level}{rest}"));
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_bonus_with_no_brick_is_noted() {
    let text = "[[level]]\nbricks = \"r..+\"\nbonuses = \"lbb\"";
    let notes = read(text.as_bytes(), "").unwrap().notes;
    assert_eq!(
        Vec::from_iter(notes.iter().map(PackFault::to_string)),
        ["level 1: the bonus at [1, 0] has no brick to drop it"]
    );
}
