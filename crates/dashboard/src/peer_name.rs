use std::net::SocketAddr;

use ring::health::HealthSurvey;

/// The station at `peer`, or else the address itself.
pub(super) fn name_of(survey: &HealthSurvey, peer: SocketAddr) -> String {
    survey
        .stations
        .iter()
        .find(|station| station.addr == peer)
        .map_or_else(|| peer.to_string(), |station| station.name.to_string())
}
