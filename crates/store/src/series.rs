//! The results of rooms, a file for each series, written as its rounds end.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use arcade::{Colour, Mode, Progress, RoundResult, Standing, Team, keep_best};
use board::{Feats, Title};
use data_encoding::HEXLOWER;
use jiff::Timestamp;
use records::Series;
use ring::{Identity, Name};
use serde::{Deserialize, Serialize};
use wire::Salt;

use crate::files::{FileFormat, lock};
use crate::{Error, Listing, Profile};

const FORMAT: FileFormat = FileFormat(1);
const FOLDER: &str = "series";

// The file's own types, so that it keeps its form whatever becomes of the protocol's.
#[derive(Serialize, Deserialize)]
struct SeriesFile {
    room: Title,
    played_at: Timestamp,
    first_round: u32,
    rounds: Vec<StoredRound>,
}

#[derive(Serialize, Deserialize)]
struct StoredRound {
    round: u32,
    mode: Mode,
    team_won: Option<bool>,
    provisional: bool,
    standings: Vec<StoredStanding>,
}

#[derive(Serialize, Deserialize)]
struct StoredStanding {
    place: u8,
    name: Name,
    #[serde(default)]
    bot: bool,
    score: u32,
    points: u8,
    knockouts: u8,
    left: bool,
    #[serde(flatten)]
    ending: Ending,
    colour: u8,
    player: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    team: Option<Team>,
    #[serde(default)]
    feats: Feats,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(tag = "ending", rename_all = "lowercase")]
enum Ending {
    Absent { bricks: u16 },
    Stopped { bricks: u16, lives: i8 },
    Cleared { millis: u32 },
    Out { millis: u32, by: u8 },
}

fn read_series(path: &Path) -> Result<Series, Error> {
    let SeriesFile { room, played_at, first_round, rounds } = FORMAT.read_json(path)?;
    let rounds = rounds.into_iter().map(|round| round.into_result(first_round)).collect();
    Ok(Series { room, played_at, rounds })
}

fn merge_series(
    path: &Path,
    name: &Title,
    first_round: u32,
    rounds: &[RoundResult],
) -> Result<(), Error> {
    let _directory_lock = lock(&path.with_file_name("lock"))?;
    let stored = if path.exists() { Some(read_series(path)?) } else { None };
    let mut best = BTreeMap::new();
    for round in stored.iter().flat_map(|series| &series.rounds).chain(rounds) {
        keep_best(&mut best, round.clone());
    }
    if stored.as_ref().is_some_and(|series| series.rounds.iter().eq(best.values())) {
        return Ok(());
    }
    let file = SeriesFile {
        room: name.clone(),
        played_at: stored.map_or_else(Timestamp::now, |series| series.played_at),
        first_round,
        rounds: best.values().map(StoredRound::of).collect(),
    };
    FORMAT.write_json(path, &file)
}

impl Profile {
    /// Adds `rounds`, which are all of one series, to what is stored of it. Another copy of the game
    /// may be in the same room, so of each round the better attested result stays.
    /// A failed write is retried in the background.
    pub fn store_series(
        &self,
        room: Salt,
        name: &Title,
        rounds: &[RoundResult],
    ) -> Result<(), Error> {
        let Some(oldest) = rounds.first() else { return Ok(()) };
        let first_round = oldest.series;
        let path = self.folder(FOLDER).join(format!("{}-{first_round}.json", room_id(room)));
        // A later call that starts with the same round includes all of this call's rounds.
        let key = format!("{} from round {}", path.display(), oldest.number);
        let (name, rounds) = (name.clone(), rounds.to_vec());
        let write = move || merge_series(&path, &name, first_round, &rounds);
        self.get_retry_queue().write(key, "the results", write)
    }

    /// Newest first, up to `most`.
    pub fn series(&self, most: usize) -> Listing<Series> {
        let mut files: Vec<_> = self.files(FOLDER).collect();
        files.sort_by_cached_key(|path| {
            Reverse(path.metadata().and_then(|file| file.modified()).ok())
        });
        let read = |path: PathBuf| (path.clone(), read_series(&path));
        let mut listing: Listing<Series> = files.into_iter().take(most).map(read).collect();
        listing.items.sort_by_key(|(_, series)| {
            Reverse((series.played_at, series.rounds.first().map(|round| round.number)))
        });
        listing
    }

    /// All that can be read of one room's series, by round.
    pub fn results_of_room(&self, room: Salt) -> BTreeMap<u32, RoundResult> {
        let id = room_id(room);
        let is_its = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(id.as_bytes()))
        };
        let mut results = BTreeMap::new();
        for series in self.files(FOLDER).filter(is_its).flat_map(|path| read_series(&path)) {
            for round in series.rounds {
                keep_best(&mut results, round);
            }
        }
        results
    }
}

fn room_id(salt: Salt) -> String {
    HEXLOWER.encode(&wire::digest::<8>(&salt.0))
}

impl StoredRound {
    fn of(result: &RoundResult) -> Self {
        Self {
            round: result.number,
            mode: result.mode,
            team_won: result.team_won,
            provisional: result.is_provisional,
            standings: result.standings.iter().map(StoredStanding::of).collect(),
        }
    }

    fn into_result(self, series: u32) -> RoundResult {
        RoundResult {
            number: self.round,
            series,
            mode: self.mode,
            team_won: self.team_won,
            is_provisional: self.provisional,
            standings: self.standings.into_iter().map(StoredStanding::into_standing).collect(),
        }
    }
}

impl StoredStanding {
    fn of(standing: &Standing) -> Self {
        Self {
            place: standing.place,
            name: standing.name.clone(),
            bot: standing.is_bot,
            score: standing.score,
            points: standing.points,
            knockouts: standing.knockouts,
            left: standing.has_left,
            ending: match standing.progress {
                Progress::Playing { cleared } => Ending::Absent { bricks: cleared },
                Progress::Stopped { cleared, lives } => Ending::Stopped { bricks: cleared, lives },
                Progress::Won { at_millis } => Ending::Cleared { millis: at_millis },
                Progress::Out { at_millis, by } => Ending::Out { millis: at_millis, by },
            },
            colour: standing.colour.0,
            team: standing.team,
            feats: standing.feats,
            player: u64::from_be_bytes(standing.identity.0),
        }
    }

    fn into_standing(self) -> Standing {
        Standing {
            identity: Identity(self.player.to_be_bytes()),
            name: self.name,
            is_bot: self.bot,
            colour: Colour(self.colour),
            place: self.place,
            score: self.score,
            progress: match self.ending {
                Ending::Absent { bricks } => Progress::Playing { cleared: bricks },
                Ending::Stopped { bricks, lives } => Progress::Stopped { cleared: bricks, lives },
                Ending::Cleared { millis } => Progress::Won { at_millis: millis },
                Ending::Out { millis, by } => Progress::Out { at_millis: millis, by },
            },
            knockouts: self.knockouts,
            feats: self.feats,
            team: self.team,
            has_left: self.left,
            points: self.points,
        }
    }
}
