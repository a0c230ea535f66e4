//! A pack as a room holds and sends it. Its levels are compressed a few at a time, so that a
//! station spends neither memory nor a lap's time on those that the round does not use.

use std::sync::Arc;

use board::{Level, Pack, Title};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};

const LEVELS_PER_BUNDLE: usize = 16;
/// The fastest: the host waits for it.
const COMPRESSION: u8 = 1;
/// More than any pack's file can make of one bundle.
const MAX_BUNDLE_BYTES: usize = 2 * Pack::MAX_BYTES;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct CompressedPack {
    pub name: Title,
    level_count: u16,
    bundles: Vec<Vec<u8>>,
}

impl CompressedPack {
    /// The levels that can be played, from `first` to the pack's end and then those before it.
    pub fn of(pack: &Pack, first: usize) -> Arc<Self> {
        let (before, after) = pack.levels.split_at(first.min(pack.levels.len()));
        let levels: Vec<_> =
            after.iter().chain(before).filter(|level| level.is_playable()).collect();
        let bundle = |levels| compress_to_vec(&wire::encode(&levels), COMPRESSION);
        Arc::new(Self {
            name: pack.name.clone(),
            level_count: levels.len() as u16,
            bundles: levels.chunks(LEVELS_PER_BUNDLE).map(bundle).collect(),
        })
    }

    pub fn level_count(&self) -> usize {
        self.level_count.into()
    }

    /// Up to `wanted` different levels from `first` on, going round. Nothing if they are damaged.
    pub fn levels(&self, first: usize, wanted: usize) -> Option<Arc<[Level]>> {
        let count = self.level_count();
        let (first, wanted) = (first.checked_rem(count)?, wanted.min(count));
        let mut levels = Vec::new();
        while levels.len() < wanted {
            let next = (first + levels.len()) % count;
            let bundle = self.unpack(next / LEVELS_PER_BUNDLE)?;
            let rest = bundle.get(next % LEVELS_PER_BUNDLE..).filter(|rest| !rest.is_empty())?;
            levels.extend(rest.iter().take(wanted - levels.len()).cloned());
        }
        Some(levels.into())
    }

    fn unpack(&self, bundle: usize) -> Option<Vec<Level>> {
        let bytes =
            decompress_to_vec_with_limit(self.bundles.get(bundle)?, MAX_BUNDLE_BYTES).ok()?;
        wire::decode(&bytes).ok().filter(|levels: &Vec<Level>| levels.iter().all(Level::is_valid))
    }
}

#[cfg(test)]
mod tests {
    use board::formats::BuiltIn;

    use super::*;

    #[test]
    fn any_stretch_of_playable_levels_comes_out_as_it_went_in() {
        let mut pack = BuiltIn::CAMPAIGN.pack();
        let playable = pack.levels.clone();
        pack.levels.insert(20, Level::default());
        let compressed_pack = CompressedPack::of(&pack, 7);
        for (first, wanted) in
            (0..90).flat_map(|first| [1, 3, 12, 99].map(|wanted| (first, wanted)))
        {
            let expected = playable.iter().cycle().skip(7 + first).take(wanted.min(playable.len()));
            assert!(
                compressed_pack.levels(first, wanted).unwrap().iter().eq(expected),
                "{first} {wanted}"
            );
        }
        assert!(wire::encode(&compressed_pack).len() * 3 < wire::encode(&playable).len());
    }

    #[test]
    fn an_empty_or_lying_parcel_gives_no_levels() {
        let honest = || Arc::into_inner(CompressedPack::of(&BuiltIn::PARTY.pack(), 0)).unwrap();
        let packs = [
            CompressedPack { level_count: 0, ..honest() },
            CompressedPack { level_count: 500, ..honest() },
            CompressedPack { bundles: vec![vec![7; 99]], ..honest() },
        ];
        assert_eq!(packs.map(|compressed_pack| compressed_pack.levels(0, 99)), [None, None, None]);
    }
}
