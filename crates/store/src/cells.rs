use board::formats::grid_rows;
use board::{Bonus, Brick, Cell, Grid, Spot};
use serde::{Deserialize, Serialize};

/// A board's bricks in mid-game, as three grids of the level format's symbols.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredCells {
    bricks: Vec<String>,
    hits: Vec<String>,
    bonuses: Vec<String>,
}

impl StoredCells {
    pub fn of(cells: &Grid<Cell>) -> Self {
        let hits = |cell: &Cell| {
            if cell.brick.is_some() || cell.hits > 0 {
                char::from_digit(cell.hits.into(), 10)
            } else {
                None
            }
        };
        Self {
            bricks: grid_rows(cells, |cell| cell.brick.map(|brick| brick.rule().symbol)),
            hits: grid_rows(cells, hits),
            bonuses: grid_rows(cells, |cell| cell.bonus.map(|bonus| bonus.rule().symbol)),
        }
    }

    pub fn to_grid(&self) -> Grid<Cell> {
        let symbol = |rows: &[String], spot: Spot| rows.get(spot.row())?.chars().nth(spot.column());
        Grid::from_fn(|spot| Cell {
            brick: symbol(&self.bricks, spot).and_then(Brick::from_symbol),
            hits: symbol(&self.hits, spot).and_then(|digit| digit.to_digit(10)).unwrap_or(0) as u8,
            bonus: symbol(&self.bonuses, spot).and_then(Bonus::from_symbol),
            due: None,
        })
    }
}
