//! Which sets of voters may take a step that must be unique. Any two such sets share a voter.

use crate::room::Voter;

/// True if `is_counted` holds for every voter that could lead, since no other side can exist then,
/// or for most voters and one that could lead. With no voters it is true.
pub(crate) fn is_quorum(
    voters: impl Iterator<Item = Voter>,
    is_counted: impl Fn(&Voter) -> bool,
) -> bool {
    let (mut voter_count, mut counted, mut leader_count, mut leaders_counted) = (0, 0, 0, 0);
    for voter in voters {
        let weight = usize::from(is_counted(&voter));
        voter_count += 1;
        counted += weight;
        if voter.could_lead {
            leader_count += 1;
            leaders_counted += weight;
        }
    }
    let is_majority = counted * 2 > voter_count || voter_count == 0;
    if leader_count == 0 {
        return is_majority;
    }
    leaders_counted == leader_count || (is_majority && leaders_counted > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_and_its_complement_are_never_both_quorums() {
        for leader_count in 0..=6 {
            let voters = (0..6).map(|index| Voter {
                identity: ring::Identity([index; 8]),
                run: wire::RunId([0; 6]),
                could_lead: index < leader_count,
            });
            let is_set_a_quorum =
                |set: u8| is_quorum(voters.clone(), |voter| set >> voter.identity.0[0] & 1 == 1);
            assert!((0..64).all(|set| !(is_set_a_quorum(set) && is_set_a_quorum(!set))));
            assert!(is_set_a_quorum(0b11_1111));
            assert_eq!(is_set_a_quorum(0b1), leader_count == 1);
        }
    }
}
