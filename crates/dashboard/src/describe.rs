//! A frame in words.

use ring::frame::{Ack, Frame, Piece, Request, kind};
use ring::health::SeenFrame;
use ring::vector::{NoteContent, Route, Vector};
use view::words::millis;
use wire::Header;

pub(super) type Fields = Vec<(String, String)>;

/// Its type, and the one or two facts that tell it from the next.
pub(super) fn summary(frame: &SeenFrame) -> String {
    let name = frame.bytes.first().and_then(|&kind| kind::name(kind)).unwrap_or("Unknown");
    let detail = match frame.decode() {
        Err(error) => return format!("Dropped: {error}"),
        Ok(Frame::Vector(vector)) if vector.attempt > 0 => {
            format!("lap {}, resend {}", vector.lap.0, vector.attempt)
        }
        Ok(Frame::Vector(vector)) => format!("lap {}", vector.lap.0),
        Ok(Frame::Ack(Ack::Hop(ack))) => format!("lap {}", ack.lap.0),
        Ok(Frame::Ack(Ack::Control(header, _)) | Frame::Request(header, _)) => {
            format!("#{}", header.counter.0)
        }
        Ok(_) => return name.into(),
    };
    format!("{name}, {detail}")
}

pub(super) fn fields(frame: &SeenFrame) -> Fields {
    let (bytes, mut fields) = (&frame.bytes, Fields::new());
    let mut add = |name: &str, value: String| fields.push((name.into(), value));
    add(
        "Type",
        bytes.first().map_or_else(String::new, |&kind| {
            format!("{kind}, {}", kind::name(kind).unwrap_or("unknown"))
        }),
    );
    add("Length", format!("{} bytes", bytes.len()));
    match frame.decode() {
        Err(error) => add("Fault", error.to_string()),
        Ok(Frame::Vector(vector)) => describe_vector(&vector, &mut add),
        Ok(Frame::Ack(Ack::Hop(ack))) => {
            add("Epoch", ack.epoch.to_string());
            add("Lap", ack.lap.0.to_string());
            add("Attempt", format!("{}; the first to arrive was {}", ack.attempt, ack.first));
        }
        Ok(Frame::Ack(Ack::Control(header, reply))) => {
            describe_header(header, &mut add);
            add("Reply", format!("{reply:?}"));
        }
        Ok(Frame::Request(header, request)) => {
            describe_header(header, &mut add);
            describe_request(&request, &mut add);
        }
        Ok(Frame::Knock(knock)) => add("From run", format!("{:?}", knock.run)),
        Ok(Frame::Challenge(challenge)) => {
            add("Admin's run", format!("{:?}", challenge.admin));
            add("Needs a code", (!challenge.open).to_string());
        }
        Ok(Frame::Refusal(_)) => add("Reason", "wrong code".into()),
    }
    fields
}

fn describe_header(header: Header, add: &mut impl FnMut(&str, String)) {
    add("Runs", format!("{:?} to {:?}", header.from, header.to));
    add("Counter", header.counter.0.to_string());
}

fn describe_vector(vector: &Vector, add: &mut impl FnMut(&str, String)) {
    add("Epoch", vector.epoch.to_string());
    add("Lap", format!("{}, attempt {}", vector.lap.0, vector.attempt));
    let route = match vector.route {
        Route::Ring | Route::Lab(_) => "round the ring",
        Route::Out { .. } => "out, on a loop of one",
        Route::Back { .. } => "back, on a loop of one",
    };
    add("Route", route.into());
    add("Period", millis(vector.period.get()));
    add("Share", format!("{} bytes a station", vector.share));
    add("Scene", format!("{} bytes", vector.scene.len()));
    for note in &vector.notes {
        let content = match &note.content {
            NoteContent::State(bytes) => format!("state, {} bytes", bytes.len()),
            NoteContent::Letter { to, offset, bytes } => {
                format!("letter to seat {}, {} bytes from {offset}", to.0, bytes.len())
            }
            NoteContent::Receipt { to, offset } => {
                format!("receipt from seat {}, up to {offset}", to.0)
            }
            NoteContent::Report(_) => "health report".into(),
            NoteContent::Focus(seats) => {
                format!("wants {} first", view::words::count(seats.len(), "board"))
            }
        };
        add(&format!("Seat {}", note.seat.0), content);
    }
}

fn describe_request(request: &Request, add: &mut impl FnMut(&str, String)) {
    match request {
        Request::Links(links) => {
            add("Epoch", links.epoch.to_string());
            add("Predecessor", links.predecessor.addr.to_string());
            add("Successor", links.successor.addr.to_string());
        }
        Request::RingDisconnect(why) => add("Reason", format!("{why:?}")),
        Request::Connect(_, connect) => {
            add("Encrypted", "all after the cookie".into());
            add("Name", format!("{}, as {:?}", connect.name, connect.role))
        }
        Request::Vector(epoch, complaint) => {
            add("Complaint", format!("{complaint:?}, in epoch {epoch}"))
        }
        Request::Probe(reign) => add(
            "Sender",
            reign.map_or("a station".into(), |reign| format!("the admin of term {}", reign.term)),
        ),
        Request::Piece(Piece { slot, version, index, total, bytes, .. }) => {
            add("Encrypted", "all after the counter".into());
            add(
                "Document",
                format!("{slot:?}, version {version}, piece {index}, {total} bytes in all"),
            );
            add("Text in it", legible_text(bytes));
        }
        Request::Handover(mandate) => add("Mandate", format!("{mandate:?}")),
        Request::Step(epoch, lap, _) | Request::Sighting(epoch, lap) => {
            add("Lap", format!("{} of epoch {epoch}", lap.0))
        }
        Request::Disconnect => {}
    }
}

/// The runs of three or more letters, digits and spaces among `bytes`, such as names and chat.
fn legible_text(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let runs = text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != ' ');
    let runs: Vec<_> = runs.filter(|run| run.chars().count() >= 3).collect();
    plain::line(&runs.join(" · "), 120)
}
