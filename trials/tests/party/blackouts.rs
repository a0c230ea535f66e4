use trials::blackouts::{self, DarkLinks};
use trials::ms;

#[test]
fn blackouts_on_any_link_cost_no_seat_no_attack_and_no_wait() {
    for links in DarkLinks::ALL {
        let outcome = blackouts::play(1, 5, links);
        assert_eq!(outcome.absences, 0, "{links:?}");
        assert!(outcome.attacks_sent > 5 && outcome.attacks_sent == outcome.attacks_received_once);
        assert!(outcome.result_delay < ms(2000), "{links:?}: {outcome:?}");
    }
}

#[test]
fn the_verdict_names_whose_link_goes_dark_and_nobody_else() {
    for (links, culprit) in
        [(DarkLinks::Hosts, "The host's own link"), (DarkLinks::OnePlayers, "P2's connection")]
    {
        for seed in 0..3 {
            let verdicts = blackouts::play(seed, 5, links).verdicts;
            let is_neutral =
                |text: &str| text.starts_with("Ring healthy") || text.starts_with("Repairing");
            assert!(verdicts.iter().any(|text| text.starts_with(culprit)), "{verdicts:#?}");
            assert!(
                verdicts.iter().all(|text| text.starts_with(culprit) || is_neutral(text)),
                "{verdicts:#?}"
            );
        }
    }
}
