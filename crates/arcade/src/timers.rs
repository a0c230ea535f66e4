//! Every timer of a match. The ring has [its own](ring::timers).

use std::time::Duration;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// How often a peer looks at its timers, with no vector to prompt it.
pub const HEARTBEAT: Duration = ms(50);
/// The referee looks the room over at most this often, however fast the vector goes,
pub const REVIEW_INTERVAL: Duration = ms(10);
/// and its members this often, when nobody comes or goes.
pub const MEMBERS_INTERVAL: Duration = ms(500);
/// How long a host that a player has started may take to join and be handed the room.
pub const HOST_EXPECTED: Duration = ms(20_000);

/// A room waits for the missing through an outage of two minutes, and a little for them to find it.
pub const PATIENCE: Duration = ms(125_000);
/// Between rounds, a browser that has been missing this long is not waited for.
pub const PHONE_ASLEEP: Duration = ms(500);
/// Whoever returns after this long may be the first of many.
pub const LONG_ABSENCE: Duration = ms(3000);
/// The rest are given this long to follow,
pub const REUNION: Duration = ms(3000);
/// and the last this long to say what it knows.
pub const FULL_REUNION: Duration = ms(1000);
/// A referee who has just come, or just got a majority back, listens this long before it judges.
pub const SETTLE: Duration = ms(1000);

/// The results stay up this long before a round starts by itself.
pub const INTERMISSION: Duration = ms(5000);
/// In a series that runs by itself, people are shown the result for this long, and then the table,
pub const SLIDE: Duration = ms(7000);
/// and then the next round's rule for this long.
pub const BRIEFING: Duration = ms(8000);
/// No new series starts by itself until they have had this long for the last one's end.
pub const FINALE: Duration = ms(45_000);
/// More than the countdown, the result and the intermission add to a round's time limit.
pub const ROUND_OVERHEAD: Duration = ms(30_000);
/// A pause whose host has gone is kept this long, in case the host comes straight back,
pub const ORPHANED_PAUSE: Duration = ms(3000);
/// and this long by a side that may be the one that is cut off.
pub const ORPHANED_PAUSE_IF_CUT_OFF: Duration = ms(10_000);
/// A board that has played this much longer than the match clock says waits for the clock.
pub const LONGEST_LEAD: Duration = ms(1000);
/// Where time away is played out, a board may lag this far behind the match clock before that begins.
pub const MAX_BOARD_LAG: Duration = ms(500);
/// A player for whom the confirmed match clock jumps this far has been out of reach.
pub const MIN_ABSENCE: Duration = ms(1000);
/// After an absence, a last tally is withheld this long, so that the deeds that waited count in it.
pub const TALLY_DELAY: Duration = ms(500);
/// A deed that has waited this long for its target has had its warning, and lands at once.
pub const DEED_OVERDUE: Duration = ms(2000);
/// Once a target has been silent this long, each deed that waits for it also goes on to the next player.
pub const DEED_REDIRECT: Duration = ms(10_000);
/// A shared ball is missing once both have passed: a slow or stopped ring is no sign of that.
pub const BALL_MISSING_AFTER: Duration = ms(1500);
pub const BALL_MISSING_AFTER_LAPS: u64 = 40;

/// A round waits for the last tally of a player who has been missing for less than this.
pub const AWAY_GRACE: Duration = ms(10_000);
/// A side without a majority gives no result until the others have been missing this long.
pub const CUT_OFF_WAIT: Duration = ms(20_000);
/// With a majority in, the last votes are waited for this long: they vouch for the last attacks.
pub const LAST_VOTES_WAIT: Duration = ms(2000);
/// A vote that has chosen nothing in this long may never.
pub const VOTE_WAIT: Duration = ms(5000);
/// However people come and go, a round has some result this long after its boards have stopped.
pub const LONGEST_RESULT_WAIT: Duration = ms(30_000);
/// A provisional result is judged anew this often, for the tallies that have come in since.
pub const REJUDGE_INTERVAL: Duration = ms(1000);

/// A station looks this often whether it owes its admin an offer,
pub const LOOK_AGAIN: Duration = ms(250);
/// and repeats one this often that the admin's documents do not yet reflect.
pub const OFFER_AGAIN: Duration = ms(2000);

/// A board's motion goes on the last lap that keeps it within this of the one before,
pub const MOTION_INTERVAL: Duration = ms(20);
/// and a record that has not changed this often.
pub const REFRESH: Duration = ms(400);
/// One strip of bricks is refreshed this often, so all are within two seconds.
pub const STRIP_REFRESH: Duration = ms(50);
/// How far back a strip may have been lost with a vector.
pub const IN_DOUBT: Duration = ms(1000);

/// An act or a reaction stays in its station's state for this long.
pub const SHOWN_FOR: Duration = ms(1500);
pub const REACTION_INTERVAL: Duration = ms(600);
/// Feats change with every brick, and are needed only at the end.
pub const FEATS_INTERVAL: Duration = ms(1000);
/// After a burst, a station may say one line of chat this often.
pub const CHAT_INTERVAL: Duration = ms(1000);
/// How often the boards are told of as news.
pub const BOARDS_INTERVAL: Duration = ms(1000);
/// A wait is told of once it has lasted this long, and then no more often than this.
pub const WAIT_INTERVAL: Duration = ms(1000);
