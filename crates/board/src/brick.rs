use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub struct BrickRule {
    pub brick: Brick,
    /// In our level format.
    pub symbol: char,
    /// In LBreakout's; the first is the usual one.
    pub lbreakout: &'static str,
    /// Zero for walls.
    pub hits: u8,
    pub score: u16,
    pub name: &'static str,
    pub help: &'static str,
}

macro_rules! bricks {
    ($($brick:ident $symbol:literal $lbreakout:literal $hits:literal $score:literal $name:literal $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Brick { $($brick),* }

        impl Brick {
            pub const RULES: &[BrickRule] = &[$(BrickRule {
                brick: Self::$brick, symbol: $symbol, lbreakout: $lbreakout, hits: $hits, score: $score, name: $name, help: $help,
            }),*];
        }
    };
}

// A checksum holds a brick's place in this table, so a new one goes at the end.
bricks! {
    Red      'r' "d"  1 100  "Red"          "Breaks at the first hit";
    Orange   'o' "e"  1 100  "Orange"       "Breaks at the first hit";
    Yellow   'y' "hH" 1 100  "Yellow"       "Breaks at the first hit";
    Green    'g' "fF" 1 100  "Green"        "Breaks at the first hit";
    Blue     'b' "gG" 1 100  "Blue"         "Breaks at the first hit";
    Magenta  'm' "iI" 1 100  "Magenta"      "Breaks at the first hit";
    White    'w' "jJ" 1 100  "White"        "Breaks at the first hit";
    Slate    's' "kK" 1 100  "Slate"        "Breaks at the first hit";
    Armour1  '1' "a"  1 100  "Armour 1"     "Takes one hit for each stud";
    Armour2  '2' "b"  2 200  "Armour 2"     "Takes one hit for each stud";
    Armour3  '3' "c"  3 300  "Armour 3"     "Takes one hit for each stud";
    Hidden   '?' "v"  4 400  "Hidden"       "Unseen until hit, then three more hits";
    Healing1 'A' "x"  1 200  "Healing 1"    "Regains a hit every 4 s, up to three";
    Healing2 'B' "y"  2 400  "Healing 2"    "Regains a hit every 4 s, up to three";
    Healing3 'C' "z"  3 600  "Healing 3"    "Regains a hit every 4 s, up to three";
    Bomb     '*' "*"  1 200  "Bomb"         "Takes its eight neighbours with it";
    Seed     '+' "!"  1 200  "Seed"         "Grows new bricks all round when broken";
    Wall     '#' "E"  0 0    "Wall"         "Nothing breaks it";
    Stone    '%' "#"  0 1000 "Stone"        "Only an energy ball cuts it";
    Prism    '@' "@"  0 1000 "Prism"        "Stone that throws the ball anywhere";
    Rubble   'x' ""   1 50   "Rubble"       "Sent by an opponent in Versus";
    Eye      'E' ""   4 2000 "Eye"          "A guardian falls with its last eye";
}

impl Brick {
    pub fn rule(self) -> &'static BrickRule {
        &Self::RULES[self as usize]
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::RULES.iter().find(|rule| rule.symbol == symbol).map(|rule| rule.brick)
    }

    pub fn from_lbreakout(symbol: char) -> Option<Self> {
        // A table, since the picker reads every installed set as it opens.
        static BY_SYMBOL: LazyLock<[Option<Brick>; 128]> = LazyLock::new(|| {
            std::array::from_fn(|code| {
                let has_it = |rule: &&BrickRule| rule.lbreakout.as_bytes().contains(&(code as u8));
                Brick::RULES.iter().find(has_it).map(|rule| rule.brick)
            })
        });
        *BY_SYMBOL.get(symbol as usize)?
    }

    /// A level ends when only walls remain.
    pub fn is_wall(self) -> bool {
        self.rule().hits == 0
    }

    /// It has only a colour, and breaks at the first hit.
    pub fn is_plain(self) -> bool {
        self as u8 <= Self::Slate as u8
    }

    pub fn heals(self) -> bool {
        matches!(self, Self::Healing1 | Self::Healing2 | Self::Healing3)
    }
}
