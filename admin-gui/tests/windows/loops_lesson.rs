//! The second lesson of `docs/classroom.md`, with a class watching: a function for each row of its table.

use ring::CutCause;
use ring::health::HealthSurvey;

use crate::students::{Class, STUDENTS};

const BOTS: usize = 8;
const DELAY_MS: u128 = 10;

#[test]
fn every_step_shows_what_the_page_says() {
    let mut class = Class::begin(BOTS);
    let steps = [
        measure_the_room,
        add_up_the_hops,
        slow_one_station,
        cut_all_out,
        count_the_cost,
        let_the_admin_decide,
    ];
    for step in steps {
        step(&mut class);
        class.assert_no_label_is_crossed();
    }
}

fn lap_ms(survey: &HealthSurvey) -> u128 {
    survey.lap_time.unwrap_or_default().as_millis()
}

fn loop_ms(survey: &HealthSurvey, name: &str) -> Option<u128> {
    let station = survey
        .stations
        .iter()
        .find(|station| station.name.as_str() == name && station.has_own_loop);
    Some(station?.figures.round_trip?.as_millis())
}

fn measure_the_room(class: &mut Class) {
    class.student.wait_for("Your own loop: ");
    class.all_click("Loops");
    class.all_see(&format!("{STUDENTS} watchers"));
    class.all_see("median ");
    class.all_see("The ring, of 9 stations");
}

fn add_up_the_hops(class: &mut Class) {
    class.teacher.set("Delay all bots", DELAY_MS as f64);
    class.all_wait(|survey| {
        lap_ms(survey) >= BOTS as u128 * DELAY_MS && survey.laps_per_second < 14.0
    });
}

fn slow_one_station(class: &mut Class) {
    class.teacher.click("Station Bot 3");
    class.teacher.set("Add delay", 50.0);
    class.all_wait(|survey| lap_ms(survey) >= BOTS as u128 * DELAY_MS + 50);
}

fn cut_all_out(class: &mut Class) {
    class.teacher.click("Cut all out");
    class.all_see("8 loops");
    class.all_wait(|survey| {
        loop_ms(survey, "Bot 3").is_some_and(|lap| lap >= DELAY_MS + 50)
            && loop_ms(survey, "Bot 1").is_some_and(|lap| (DELAY_MS..50).contains(&lap))
    });
}

fn count_the_cost(class: &mut Class) {
    class.all_click("Station Host");
    class.all_see("frames/s");
}

fn let_the_admin_decide(class: &mut Class) {
    class.teacher.click("Join all");
    class.teacher.set("Delay all bots", 0.0);
    class.all_see("The ring, of 9 stations");
    class.teacher.click("Hold as one ring");
    class.all_wait(|survey| {
        let bot = survey.stations.iter().find(|station| station.name.as_str() == "Bot 3");
        bot.and_then(|bot| bot.cut_cause()).is_some_and(|cause| cause != CutCause::ByHand)
    });
}
