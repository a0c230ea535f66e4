use std::net::SocketAddr;
use std::path::PathBuf;

use arcade::Mode;
use board::Difficulty;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};
use wire::RoomCode;

pub const CONSOLE_COMMANDS: &str = "start, start now, pause, resume, end, kick NAME, ban NAME, lock, unlock, export FILE, leave, close";

/// Windows' shells leave `~` as it is, and so do others after `=` and within quotes.
fn path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| store::with_home(&path).map_err(|error| error.problem))
}

/// Breakout for a room full of people. With no command, it opens the menu.
#[derive(Parser)]
#[command(
    name = "ringout",
    version,
    after_help = "Exit status: 0 for an orderly end, 1 for a failure, 2 for a wrong call."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Options of every command")]
pub struct CommonArgs {
    /// Run with no window
    #[arg(long, global = true)]
    pub headless: bool,
    /// Print events on standard output, one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Keep settings, scores, saves and replays here
    #[arg(long, global = true, value_name = "DIR", value_parser = path())]
    pub data_dir: Option<PathBuf>,
    /// Write this node's datagrams to a pcapng file
    #[arg(long, global = true, value_name = "FILE", value_parser = path())]
    pub capture: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// A room on loopback, with bots and both windows
    Demo {
        /// How many bots join you
        #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u8).range(1..=63))]
        bots: u8,
    },
    /// Play alone
    Play(PlayArgs),
    /// Open a room
    Host(HostArgs),
    /// Join a room; with no address, list the rooms on this network
    Join(JoinArgs),
    /// Watch a room's dashboard, or all its boards
    Watch(WatchArgs),
    /// Check, convert and solve packs
    #[command(subcommand)]
    Levels(Levels),
    /// Make or change a pack
    Edit {
        #[arg(value_parser = path())]
        pack: Option<PathBuf>,
    },
    /// Watch a replay; with --headless, verify its score
    Replay {
        #[arg(value_parser = path())]
        file: PathBuf,
    },
    /// List the stored results of rooms, or show or export one series
    Results(ResultsArgs),
    /// Run a board for others to play and watch over the network
    Serve(ServeArgs),
    /// Play or watch a served board
    Connect(ConnectArgs),
    /// Write the man pages and shell completions into a folder
    #[command(hide = true)]
    Manuals { folder: PathBuf },
    /// Show a message in a window
    #[command(hide = true)]
    Notice { text: String },
}

#[derive(Args)]
pub struct PlayArgs {
    /// A file, or the name of a built-in or installed pack
    #[arg(default_value = "campaign", value_parser = path())]
    pub pack: PathBuf,
    /// The level to begin with
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    pub level: u16,
    /// Let the bot play
    #[arg(long)]
    pub bot: bool,
    /// For chance: the same number gives the same drops [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[arg(long, default_value = "normal", value_parser = one_of(Difficulty::ALL, Difficulty::id))]
    pub difficulty: Difficulty,
    /// Keep nothing of the game, and end with it: how the editor tries a level
    #[arg(long, hide = true)]
    pub for_editor: bool,
}

#[derive(Args)]
pub struct AccessArgs {
    /// The code that others need [default: a random one]
    #[arg(long)]
    pub code: Option<RoomCode>,
    /// Let anyone in without a code
    #[arg(long, conflicts_with = "code")]
    pub open: bool,
}

impl AccessArgs {
    pub fn code(&self) -> Option<RoomCode> {
        (!self.open).then(|| self.code.clone().unwrap_or_else(node::random_code))
    }
}

#[derive(Args)]
#[command(
    after_help = format!("A headless host reads these from standard input: {CONSOLE_COMMANDS}.")
)]
pub struct HostArgs {
    /// Where others reach it [default: every interface, port 47474]
    #[arg(long, value_name = "ADDR:PORT")]
    pub listen: Option<SocketAddr>,
    #[command(flatten)]
    pub access: AccessArgs,
    /// The room's name in the list of rooms
    #[arg(long)]
    pub name: Option<String>,
    /// One mode, or a mix of all that runs by itself [default: mix; with --headless, race]
    #[arg(long, value_parser = programme())]
    pub mode: Option<Programme>,
    /// Play Race and Versus in this many teams
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=4))]
    pub teams: Option<u8>,
    /// Give beginners no wider paddle and no slower ball
    #[arg(long)]
    pub no_help: bool,
    /// A file, or the name of a built-in or installed pack
    #[arg(long, value_name = "PACK", default_value = "party", value_parser = path())]
    pub levels: PathBuf,
    /// How many bots the host runs
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u8).range(..=64))]
    pub bots: u8,
    /// The most players that the room takes
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u8).range(1..=64))]
    pub max_players: u8,
    /// Start a round whenever this many players, bots included, are ready
    #[arg(long, value_name = "PLAYERS", value_parser = value_parser!(u8).range(1..=64))]
    pub start_at: Option<u8>,
    /// Close the room after this many rounds
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub rounds: Option<u16>,
    /// Of each round [default: the mode's own, up to three minutes]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u64).range(1..=3600))]
    pub time_limit: Option<u64>,
    /// For chance: the same number gives the same drops [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// With --headless: write the results to a new .csv or .json file after each round
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub export: Option<PathBuf>,
    /// Keep all players on one token ring, even where cutting it into loops would be faster
    #[arg(long)]
    pub one_ring: bool,
    /// Serve no page and open no TCP port, so that nobody can join from a browser
    #[arg(long)]
    pub no_web: bool,
    /// Open a new room, even if the same command's last one was interrupted
    #[arg(long)]
    pub new: bool,
    /// Begin at the form that opens a room
    #[arg(long, hide = true)]
    pub form: bool,
    /// Take over the room at this address from the player who started this process
    #[arg(long, hide = true)]
    pub inherit: Option<SocketAddr>,
}

#[derive(Args, Clone, Default)]
pub struct RoomArgs {
    #[arg(value_name = "HOST[:PORT]")]
    pub host: Option<String>,
    /// The code that the host's window shows
    #[arg(long)]
    pub code: Option<RoomCode>,
    /// The name that the others see
    #[arg(long)]
    pub name: Option<String>,
    /// This station's own address [default: every interface, any free port]
    #[arg(long, value_name = "ADDR:PORT")]
    pub listen: Option<SocketAddr>,
}

#[derive(Args)]
#[command(
    after_help = "A headless player who becomes the admin reads the host's commands from standard input."
)]
pub struct JoinArgs {
    #[command(flatten)]
    pub room: RoomArgs,
    /// Let the bot play; it is always ready
    #[arg(long)]
    pub bot: bool,
    /// Read a pass from standard input, which makes this the host's own player
    #[arg(long, hide = true)]
    pub with_pass: bool,
}

#[derive(Args)]
pub struct WatchArgs {
    #[command(flatten)]
    pub room: RoomArgs,
    /// The projector view: the boards, the standings and the way to join
    #[arg(long)]
    pub boards: bool,
}

#[derive(Subcommand)]
pub enum Levels {
    /// Count what is in each pack, and report its faults
    Check {
        #[arg(required = true, value_name = "PACK", value_parser = path())]
        packs: Vec<PathBuf>,
    },
    /// Write a pack in Ringout's own format
    Convert {
        #[arg(value_parser = path())]
        pack: PathBuf,
        #[arg(value_parser = path())]
        out: PathBuf,
        /// Replace OUT if it exists
        #[arg(long)]
        force: bool,
    },
    /// Have the bot play every level
    Solve {
        #[arg(required = true, value_name = "PACK", value_parser = path())]
        packs: Vec<PathBuf>,
        /// For chance: another number gives the bot another try
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
}

#[derive(Args)]
pub struct ResultsArgs {
    /// Its number in the list, where 1 is the newest
    #[arg(value_parser = value_parser!(u16).range(1..))]
    pub series: Option<u16>,
    /// Write its rounds to a new .csv or .json file
    #[arg(long, value_name = "FILE", requires = "series", value_parser = path())]
    pub export: Option<PathBuf>,
}

#[derive(Args)]
pub struct ServeArgs {
    /// A file, or the name of a built-in or installed pack [default: campaign]
    #[arg(conflicts_with = "room", value_parser = path())]
    pub pack: Option<PathBuf>,
    /// Where others reach it [default: every interface, port 47475]
    #[arg(long, value_name = "ADDR:PORT")]
    pub listen: Option<SocketAddr>,
    #[command(flatten)]
    pub access: AccessArgs,
    /// Be a player in this room; --code is then the room's code too
    #[arg(long, value_name = "HOST[:PORT]")]
    pub room: Option<String>,
    /// The player's name in the room
    #[arg(long, requires = "room")]
    pub name: Option<String>,
    /// For chance: the same number gives the same drops [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct ConnectArgs {
    #[arg(value_name = "HOST[:PORT]")]
    pub host: String,
    /// The code that the server prints
    #[arg(long)]
    pub code: Option<RoomCode>,
    /// Watch, and leave the paddle to somebody else
    #[arg(long, conflicts_with = "bot")]
    pub watch: bool,
    /// Let the bot play
    #[arg(long)]
    pub bot: bool,
    /// The name that the others see
    #[arg(long)]
    pub name: Option<String>,
}

/// What `--mode` asks for.
#[derive(Clone, Copy)]
pub enum Programme {
    One(Mode),
    Mix,
}

fn programme() -> impl TypedValueParser<Value = Programme> {
    let ids = Mode::ALL.map(Mode::id).into_iter().chain(["mix"]);
    PossibleValuesParser::new(ids)
        .map(|typed| Mode::from_id(&typed).map_or(Programme::Mix, Programme::One))
}

/// One of `values`, typed as its `id`.
fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    values: [T; N],
    id: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.map(id)).try_map(move |typed| {
        values.into_iter().find(|&value| id(value) == typed).ok_or("there is no such value")
    })
}

/// An error that ends the program with status 2.
pub fn wrong_call(why: impl std::fmt::Display) -> Box<dyn std::error::Error> {
    Cli::command().error(clap::error::ErrorKind::ArgumentConflict, why).into()
}
