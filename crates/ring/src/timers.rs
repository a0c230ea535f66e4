//! Every timer of the ring. `protocol.md` lists them with their reasons.

use std::time::Duration;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// The time between laps in a match: 280 a second.
pub const BUSY_PACE: Duration = Duration::from_micros(3572);
pub const IDLE_PACE: Duration = ms(50);

/// How often a vector or a control frame is sent before its recipient counts as silent.
pub const TRIES: u8 = 16;
/// The tries left to a station whose predecessor has already spent all its own on it.
pub const TRIES_WHEN_ACCUSED: u8 = 4;
/// The least time between tries of frames that no lap is waiting for.
pub const UNHURRIED: Duration = ms(10);
/// The time between tries of a piece doubles, up to this.
pub const PIECE_BACKOFF: Duration = ms(250);
/// The least time between tries of a leave or a teardown: nobody can repeat those later.
pub const FAREWELL: Duration = ms(40);

/// When a vector that comes every `period` counts as lost.
pub fn overdue(period: Duration) -> Duration {
    (period * 3).max(ms(25))
}

/// How long the classic ring collects vector requests.
pub fn collect(period: Duration) -> Duration {
    (period * 2).max(ms(50))
}

/// The longest lap that the admin comes to expect from repairs in which nobody was missing.
pub const MAX_PATIENCE: Duration = ms(2000);
/// A station without a vector repeats its request this long after an answer.
pub const ASK_AGAIN: Duration = ms(100);
/// Requests unanswered for this long mean that the admin is out of reach.
pub const ADMIN_LOST: Duration = ms(250);

/// How long the heir of this rank waits for answers before it polls the roster.
pub fn takeover(rank: usize) -> Duration {
    ms(500) + ms(25) * rank as u32
}

pub const POLL_TRIES: u8 = 8;
pub const POLL_AGAIN: Duration = ms(300);
/// After this long without an admin, a player takes over even alone, and any other polls seldom.
pub const LONG_LOST: Duration = ms(10_000);
/// How long a browser knocks at each of the unlikely gateways.
pub const NEXT_GATEWAY: Duration = ms(1500);
/// By this time a browser would have found any heir, even one that took over alone.
pub const HEIRS_GIVEN_UP: Duration = ms(12_000);
pub const POLL_SELDOM: Duration = ms(1000);
/// How long a new admin waits for the old ring's stations before it starts without them.
pub const GATHER: Duration = ms(150);
/// How long a leaving admin waits for its successor to hold every document.
pub const HANDOVER: Duration = ms(2000);

pub const KNOCK_AGAIN: Duration = ms(100);
/// A challenge that answers an older knock is dropped. Its cookie would expire before the next leg.
pub const KNOCK_TIMEOUT: Duration = ms(5000);

/// No knock is sent while a connect request is pending, so on a slow path that gets fewer tries.
pub fn count_connect_tries(round_trip: Duration) -> u8 {
    (ms(1000).div_duration_f32(round_trip) as u8).clamp(2, TRIES)
}

/// How long a restarted station looks for its old room before it settles for another.
pub const PREFER_LAST_ROOM: Duration = ms(1000);
/// How long a joiner waits for its old run to be missed, each of `SEAT_WAITS` times.
pub const SEAT_WAIT: Duration = ms(300);
pub const SEAT_WAITS: u8 = 10;
pub const JOIN_GIVE_UP: Duration = ms(5000);
/// A browser first needs a TCP and a WebSocket handshake, and may delay the latter by seconds.
pub const BROWSER_JOIN_TIMEOUT: Duration = ms(30_000);
/// For one who was admitted but never linked: an outage of two minutes, and time to find the room.
pub const ADMITTED_GIVE_UP: Duration = ms(130_000);

pub const SEAT_KEPT: Duration = ms(30_000);
/// A phone in a pocket is still at the party. It loses its seat sooner only if the room is full.
pub const BROWSER_SEAT_KEPT: Duration = ms(1_800_000);
pub const PROBE_AWAY: Duration = ms(50);
/// Those whose seats have run out are probed this often,
pub const PROBE_LAPSED: Duration = ms(1000);
/// and once this long has passed since the last one did,
pub const EAGER_SEARCH: Duration = ms(600_000);
/// only this often.
pub const PROBE_LONG_LAPSED: Duration = ms(10_000);
/// A station with a loop of its own is away once it has returned no vector for this long,
pub const AWAY: Duration = ms(1000);
/// and no fewer than this many: an admin that stalls must not blame others for that.
pub const LAPS_BEFORE_AWAY: u32 = 5;
/// After this much of that silence, a restarted process may have its seat.
pub const SEAT_RECLAIM: Duration = ms(150);
/// A station's user hears that it is cut off only when a blackout cannot explain it.
pub const SEEKING: Duration = ms(750);
/// A station with a loop of its own, where a lost lap needs no repair, asks no sooner than this.
pub const OWN_LOOP_OVERDUE: Duration = ms(100);
/// And it resends its state for lost laps at most this often.
pub const RESEND_STATE: Duration = ms(500);
/// A gap this much longer than the period counts as a silence, and not as a few lost frames.
pub const SILENCE: Duration = ms(35);
/// A browser answers on the thread that paints, so a slow frame must not pass for one.
pub const BROWSER_SILENCE: Duration = ms(400);
/// If nobody at all answers a repair's probes within this, the fault is the admin's own.
pub const FIRST_ANSWER: Duration = ms(7);
/// How long a hop must stay bad before the ring is cut there: both its ends have reported by then.
pub const BAD_HOP: Duration = ms(1200);
/// How long trouble on a link is remembered, and told of.
pub const TROUBLE_MEMORY: Duration = ms(10_000);
/// How long a link must be sound before its station returns to the ring,
pub const QUIET_SPELL: Duration = ms(10_000);
/// or a newcomer's, whose knock may have been slow by chance.
pub const FIRST_QUIET_SPELL: Duration = ms(1000);
/// A cut this soon after a return makes the spell six times as long,
pub const RELAPSE: Duration = ms(60_000);
/// up to this.
pub const LONGEST_QUIET_SPELL: Duration = ms(360_000);
/// Hops that were at fault can only be tried on the ring itself: one at a time, this far apart.
pub const TRY_NEXT_HOP: Duration = ms(2000);

/// The roster and the journal are published at most this often.
pub const PUBLISH_ROSTER: Duration = ms(20);
pub const PUBLISH_JOURNAL: Duration = ms(100);
pub const REPORT: Duration = ms(250);
/// A node that runs this much later than it asked to has slept.
pub const SLEEP: Duration = ms(1000);
