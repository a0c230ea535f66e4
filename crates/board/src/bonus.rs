use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BonusKind {
    Good,
    Bad,
    Unknown,
}

pub struct BonusRule {
    pub bonus: Bonus,
    /// The same in our level format and in LBreakout's.
    pub symbol: char,
    pub kind: BonusKind,
    /// Zero for one that acts at once.
    pub seconds: u32,
    pub points: u16,
    pub name: &'static str,
    pub help: &'static str,
}

macro_rules! bonuses {
    ($($bonus:ident $symbol:literal $kind:ident $seconds:literal $points:literal $name:literal $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Bonus { $($bonus),* }

        impl Bonus {
            pub const RULES: &[BonusRule] = &[$(BonusRule {
                bonus: Self::$bonus, symbol: $symbol, kind: BonusKind::$kind, seconds: $seconds, points: $points, name: $name, help: $help,
            }),*];
        }
    };
}

// A checksum holds a bonus's place in this table, so a new one goes at the end.
bonuses! {
    Points200   '0' Good    0  200   "200"         "200 points";
    Points500   '1' Good    0  500   "500"         "500 points";
    Points1000  '2' Good    0  1000  "1,000"       "1,000 points";
    Points2000  '3' Good    0  2000  "2,000"       "2,000 points";
    Points5000  '4' Good    0  5000  "5,000"       "5,000 points";
    Points10000 '5' Good    0  10000 "10,000"      "10,000 points";
    GoldRush    'g' Good    20 0     "Gold rush"   "Bare bricks drop 1,000 points";
    Wider       '+' Good    0  0     "Wider"       "The paddle grows";
    Life        'l' Good    0  0     "Life"        "One more life";
    Sticky      's' Good    20 0     "Sticky"      "The paddle catches the ball";
    Energy      'm' Good    5  0     "Energy ball" "Cuts through all but walls";
    ExtraBall   'b' Good    0  0     "Extra ball"  "One more ball in play";
    Floor       'w' Good    10 0     "Floor"       "No ball can fall";
    Gun         'p' Good    5  0     "Gun"         "The paddle shoots";
    Slow        '<' Good    20 0     "Slow"        "The slowest ball";
    Joker       'j' Good    0  0     "Joker"       "Doubles good drops, ends the rest";
    Blast       '*' Good    10 0     "Blast ball"  "Every brick is a bomb";
    Magnet      '}' Good    20 0     "Magnet"      "Good drops drift to you";
    MoreTime    '&' Good    0  0     "More time"   "Running effects gain 7 s";
    Mystery     '?' Unknown 0  0     "Mystery"     "Any bonus, good or bad";
    Narrower    '-' Bad     0  0     "Narrower"    "The paddle shrinks";
    Freeze      'f' Bad     1  0     "Freeze"      "The paddle cannot move";
    Fast        '>' Bad     20 0     "Fast"        "The fastest ball";
    Darkness    'd' Bad     20 0     "Darkness"    "Only the ball gives light";
    Chaos       'c' Bad     10 0     "Chaos"       "Bricks throw the ball anywhere";
    Fade        '~' Bad     20 0     "Fade"        "A still paddle is not there";
    Jinx        '{' Bad     20 0     "Jinx"        "Bad drops drift to you";
    Weak        'W' Bad     10 0     "Weak ball"   "Two hits in five do nothing";
    Reset       '!' Bad     0  0     "Reset"       "Ends every running effect";
}

/// Within each of these, a new effect ends the others.
const RIVALS: [&[Bonus]; 3] = [
    &[Bonus::Energy, Bonus::Blast, Bonus::Weak],
    &[Bonus::Slow, Bonus::Fast],
    &[Bonus::Magnet, Bonus::Jinx],
];

impl Bonus {
    pub fn rule(self) -> &'static BonusRule {
        &Self::RULES[self as usize]
    }

    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::RULES.iter().find(|rule| rule.symbol == symbol).map(|rule| rule.bonus)
    }

    pub(crate) fn replaces(self, other: Self) -> bool {
        self != other
            && RIVALS.iter().any(|rivals| rivals.contains(&self) && rivals.contains(&other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Brick;

    #[test]
    fn released_bonuses_and_bricks_keep_their_places() {
        let bonuses: String = Bonus::RULES.iter().map(|rule| rule.symbol).collect();
        let bricks: String = Brick::RULES.iter().map(|rule| rule.symbol).collect();
        assert!(bonuses.starts_with("012345g+lsmbwp<j*}&?-f>dc~{W!"), "{bonuses}");
        assert!(bricks.starts_with("roygbmws123?ABC*+#%@x"), "{bricks}");
    }
}
