//! The first lesson of `docs/classroom.md`, with a class watching: a function for each row of its table.

use egui::Key;
use ring::health::{DropCause, HealthSurvey, Incident, RepairCause, RepairRecord};

use crate::students::Class;

#[test]
fn every_step_shows_what_the_page_says() {
    let mut class = Class::begin(3);
    let steps = [
        read_a_frame,
        step_the_token,
        corrupt_a_frame,
        go_classic,
        drop_and_rebuild,
        spoil_a_hop,
        stall_a_bot,
        kill_a_bot,
    ];
    for step in steps {
        step(&mut class);
        class.assert_no_label_is_crossed();
    }
    class.teacher.click("Classic ring");
    class.all_wait(|survey| survey.style.classic);
    class.teacher.click("Lab");
    class.all_wait(|survey| survey.style == Default::default());
}

fn corrupt_frames(survey: &HealthSurvey) -> u32 {
    survey.stations.iter().map(|station| station.figures.drops[DropCause::Corrupt as usize]).sum()
}

/// Those that began without a suspect: a busy machine can make any station fall silent.
fn lost_vectors(survey: &HealthSurvey) -> Vec<&RepairRecord> {
    let repairs = survey.log.iter().filter_map(|line| match &line.incident {
        Incident::Repaired(record) => Some(record),
        _ => None,
    });
    repairs.filter(|record| record.cause == RepairCause::VectorLost).collect()
}

fn read_a_frame(class: &mut Class) {
    class.all_see("a lap takes");
    class.all_see("one begins every");
    class.all_click("Station Bot 1");
    class.all_see("there and back");
    let teacher = &mut class.teacher;
    teacher.click("Frames");
    teacher.click("Frame type");
    teacher.click("Connect request");
    teacher.press(Key::Escape);
    teacher.wait_for("as HostedBot");
    assert!(["04 52 4f 05", "tag", "CRC"].iter().all(|text| teacher.shows(text)));
    assert!(!teacher.shows("Watcher"));
    teacher.click("Plots");
}

fn step_the_token(class: &mut Class) {
    let holds = |place: usize| {
        move |survey: &HealthSurvey| survey.holder == Some(survey.stations[place].identity)
    };
    class.teacher.set("Slow token", 100.0);
    class.all_wait(|survey| survey.lap_time.is_some_and(|lap| lap.as_millis() >= 300));
    class.teacher.click("Freeze the ring");
    class.all_see("Ring frozen");
    class.all_wait(holds(0));
    for place in [1, 2, 3, 0] {
        class.teacher.click("Step");
        class.all_wait(holds(place));
    }
}

fn corrupt_a_frame(class: &mut Class) {
    class.teacher.click("Freeze the ring");
    class.teacher.set("Slow token", 0.0);
    class.all_wait(|survey| survey.laps_per_second > 15.0);
    class.teacher.click("Corrupt a frame");
    class.all_wait(|survey| corrupt_frames(survey) == 1);
}

fn go_classic(class: &mut Class) {
    class.teacher.click("Classic ring");
    class.all_see("classic ring: no hop acks");
    let before = class.all_wait(|_| true);
    class.all_wait(|survey| survey.laps > before.laps + 2);
    class.teacher.click("Corrupt a frame");
    class.all_click("Log and repairs");
    let after = class.all_wait(|survey| lost_vectors(survey).len() > lost_vectors(&before).len());
    for text in ["Cause: the vector was lost", "notice ", "collect ", "rebuild ", "restart "] {
        class.all_see(text);
    }
    // Two periods, less the time by which the vector left late.
    assert!(lost_vectors(&after).iter().any(|repair| repair.notice.get().as_millis() >= 50));
}

fn drop_and_rebuild(class: &mut Class) {
    class.teacher.click("Classic ring");
    let before = lost_vectors(&class.all_wait(|survey| !survey.style.classic)).len();
    class.teacher.click("Drop the vector");
    class.all_wait(|survey| lost_vectors(survey).len() > before);
    class.teacher.click("Rebuild now");
    class.all_see("Cause: the host asked for it");
}

fn spoil_a_hop(class: &mut Class) {
    class.teacher.click("Station Bot 2");
    class.teacher.set("Add loss", 20.0);
    class.all_see("The hop from Bot 2 to");
    class.assert_no_label_is_crossed();
    class.teacher.set("Add loss", 0.0);
    class.teacher.set("Add delay", 25.0);
    class.all_see("Bot 2's connection takes");
    class.all_click("Plots");
    class.all_wait(|survey| survey.lap_time.is_some_and(|lap| lap.as_millis() >= 25));
}

fn stall_a_bot(class: &mut Class) {
    class.teacher.set("Add delay", 0.0);
    class.teacher.click("Stall 3 s");
    class.all_see("Bot 2 is away");
    let teacher = &mut class.teacher;
    for label in ["Frames", "Frame type", "All but laps", "Sequence"] {
        teacher.click(label);
    }
    teacher.press(Key::Escape);
    teacher.wait_for("Probe × ");
    class.all_wait(|survey| survey.stations.iter().all(|station| station.linked));
}

fn kill_a_bot(class: &mut Class) {
    class.all_click("Log and repairs");
    class.teacher.click("Kill");
    class.all_see("Bot 2 is away");
    class.all_see("Bot 2 stayed away and lost the seat");
    assert!(!class.student.shows("Watcher"));
}
