//! The level itself, to work on with the pointer, or with the arrow keys and Space.

use board::physics::Rect as Area;
use board::tuning::{BRICK, CAPSULE, GRID_TOP, PADDLE_TOP, WIDTH};
use board::{
    Block, COLUMNS, Cell, Force, Grid, Level, Placement, ROWS, Scenery, Spot, Vec2, trace_flight,
    vec2,
};
use egui::{EventFilter, Key, PointerButton, Response, Role, Sense, Shape, StrokeKind, Ui};
use view::widgets::named;
use view::{Appearance, Bricks, Canvas, palette};

use super::Tools;
use super::brush::Tool;
use super::cell_drag::CellDrag;
use super::document::OpenPack;

pub(super) const HANDLE_RADIUS: f32 = 16.0;
const ARROWS: [(Key, isize, isize); 4] = [
    (Key::ArrowLeft, -1, 0),
    (Key::ArrowRight, 1, 0),
    (Key::ArrowUp, 0, -1),
    (Key::ArrowDown, 0, 1),
];

pub(super) struct LevelCanvas {
    cursor: Spot,
    held: Option<Held>,
    /// One that Space has begun, and will end.
    key_drag: Option<Box<CellDrag>>,
    /// The predicted path leaves the paddle's line here, towards `aim`.
    launch_x: f32,
    aim: Vec2,
}

/// What the pointer has taken hold of.
enum Held {
    Cells(Box<CellDrag>),
    Force(usize),
    Stop(usize),
    Paddle,
    Nothing,
}

impl Default for LevelCanvas {
    fn default() -> Self {
        let cursor = Spot::new(0, 0).expect("the grid has a corner");
        Self {
            cursor,
            held: None,
            key_drag: None,
            launch_x: WIDTH / 2.0,
            aim: vec2(WIDTH * 0.65, 100.0),
        }
    }
}

/// A drag goes on along the grid's edge when the pointer leaves it.
fn nearest_spot(point: Vec2) -> Option<Spot> {
    let cell = (point - vec2(0.0, GRID_TOP)) / BRICK;
    Spot::new((cell.x as usize).min(COLUMNS - 1), (cell.y as usize).min(ROWS - 1))
}

impl LevelCanvas {
    pub fn show(&mut self, ui: &mut Ui, document: &mut OpenPack, tools: &mut Tools) {
        let canvas = Canvas::new(ui.painter(), ui.available_rect_before_wrap());
        let response = named(
            ui.allocate_rect(canvas.rect, Sense::click_and_drag()),
            Role::Canvas,
            "Level grid",
        );
        if let Some(at) = response.interact_pointer_pos() {
            self.use_pointer(ui, &response, document, tools, canvas.to_board(at));
        } else if let Some(held) = self.held.take() {
            document.end_gesture();
            if let Held::Cells(drag) = held {
                drag.end(document, tools);
            }
        }
        if response.has_focus() {
            self.use_keys(ui, &response, document, tools);
        } else if let Some(drag) = self.key_drag.take() {
            drag.end(document, tools);
        }

        let (tool, hovered) =
            (tools.brush.tool, response.hover_pos().map(|at| canvas.to_board(at)));
        if let Some(at) = hovered
            && tool == Tool::Forces
            && !matches!(self.held, Some(Held::Force(_)))
            && at.y < PADDLE_TOP - 20.0
        {
            self.aim = at;
        }
        let (canvas, draft) = (canvas.clipped(), document.draft());
        paint_level(&canvas, draft.level(), draft.level().scenery_at(draft.current()));
        let time = (tool == Tool::Groups && !draft.level().groups.is_empty()).then(|| {
            ui.ctx().request_repaint_after(view::theme::LIVE);
            ui.input(|input| input.time) as f32
        });
        tools.groups.paint(&canvas, draft.level(), time);
        self.paint_flight(&canvas, draft.level(), tool);
        let marked = if response.has_focus() {
            Some(self.cursor)
        } else {
            hovered.and_then(Spot::containing)
        };
        self.paint_marks(&canvas, tools, marked);
    }

    fn use_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        document: &mut OpenPack,
        tools: &mut Tools,
        at: Vec2,
    ) {
        let held = self.held.get_or_insert_with(|| {
            let erases = ui.input(|input| input.pointer.button_down(PointerButton::Secondary))
                || response.secondary_clicked();
            let level = document.draft().level();
            let force =
                level.forces.iter().position(|force| force.centre().distance(at) < HANDLE_RADIUS);
            match (tools.brush.tool, tools.groups.stop_at(level, at), Spot::containing(at)) {
                (Tool::Forces, ..) => force.map_or(Held::Paddle, Held::Force),
                (Tool::Groups, Some(stop), _) => Held::Stop(stop),
                (.., Some(spot)) => {
                    Held::Cells(CellDrag::begin(response.id, spot, erases, document, tools).into())
                }
                (.., None) => {
                    tools.selection.select(None);
                    Held::Nothing
                }
            }
        });
        match held {
            Held::Cells(drag) => {
                if let Some(spot) = nearest_spot(at) {
                    drag.reach(spot, document, tools);
                }
            }
            Held::Force(index) => {
                document.edit(Some(response.id), |draft| drag_force(draft.level_mut(), *index, at))
            }
            Held::Stop(stop) => document.edit(Some(response.id), |draft| {
                tools.groups.drag_stop(draft.level_mut(), *stop, at)
            }),
            Held::Paddle => self.launch_x = at.x,
            Held::Nothing => {}
        }
    }

    fn use_keys(
        &mut self,
        ui: &Ui,
        response: &Response,
        document: &mut OpenPack,
        tools: &mut Tools,
    ) {
        let arrows = EventFilter {
            horizontal_arrows: true,
            vertical_arrows: true,
            ..EventFilter::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        let (is_pressed, tool) = (|key| ui.input(|input| input.key_pressed(key)), tools.brush.tool);
        for (key, columns, rows) in ARROWS {
            if is_pressed(key)
                && let Some(spot) = self.cursor.offset(columns, rows)
            {
                self.cursor = spot;
                if let Some(drag) = &mut self.key_drag {
                    drag.reach(spot, document, tools);
                }
            }
        }
        let erases = tool.paints() && is_pressed(Key::Delete);
        if !erases && !is_pressed(Key::Space) {
            return;
        }
        match self.key_drag.take() {
            Some(drag) => drag.end(document, tools),
            None => {
                let drag = CellDrag::begin(response.id, self.cursor, erases, document, tools);
                match tool {
                    Tool::Paint | Tool::Fill => drag.end(document, tools),
                    _ => self.key_drag = Some(drag.into()),
                }
            }
        }
    }

    fn paint_flight(&self, canvas: &Canvas, level: &Level, tool: Tool) {
        let (start, painter) = (vec2(self.launch_x, PADDLE_TOP), &canvas.painter);
        painter.rect_filled(
            canvas.area(Area::around(start + vec2(0.0, 6.0), vec2(88.0, 12.0))),
            6.0 * canvas.scale,
            palette::EDGE,
        );
        if tool == Tool::Forces || !level.forces.is_empty() {
            let path: Vec<_> = trace_flight(level, self.launch_x, self.aim - start)
                .into_iter()
                .map(|point| canvas.at(point))
                .collect();
            painter.extend(Shape::dotted_line(
                &path,
                palette::TEXT,
                8.0 * canvas.scale,
                1.4 * canvas.scale,
            ));
        }
        let handles = if tool == Tool::Forces { &level.forces[..] } else { &[] };
        for force in handles {
            painter.circle_stroke(
                canvas.at(force.centre()),
                HANDLE_RADIUS * 0.7 * canvas.scale,
                canvas.stroke(2.0, palette::TEXT),
            );
        }
    }

    /// The mirror's axis, the selection, a new group's outline, and the cell under the pointer or the cursor.
    fn paint_marks(&self, canvas: &Canvas, tools: &Tools, marked: Option<Spot>) {
        let (tool, painter) = (tools.brush.tool, &canvas.painter);
        if tools.brush.is_mirrored && tool.paints() {
            painter.vline(
                canvas.rect.center().x,
                canvas.rect.y_range(),
                canvas.stroke(1.0, palette::DIM),
            );
        }
        let outlined = match (tool, &self.held, &self.key_drag) {
            (Tool::Select, ..) => tools.selection.block(),
            (Tool::Groups, Some(Held::Cells(drag)), _) | (Tool::Groups, _, Some(drag)) => {
                Some(drag.block())
            }
            _ => None,
        };
        if let Some(area) = outlined.map(Block::rect) {
            painter.rect(
                canvas.area(area),
                0,
                palette::light(palette::TEXT, 0.1),
                canvas.stroke(2.0, palette::GOLD),
                StrokeKind::Outside,
            );
        }
        if let Some(spot) =
            marked.filter(|_| tool.paints() || matches!(tool, Tool::Select | Tool::Groups))
        {
            painter.rect_stroke(
                canvas.area(spot.rect()),
                2.0,
                canvas.stroke(1.5, palette::TEXT),
                StrokeKind::Inside,
            );
        }
    }
}

fn drag_force(level: &mut Level, index: usize, to: Vec2) {
    let cell = ((to - vec2(0.0, GRID_TOP)) / BRICK * 2.0).round() / 2.0;
    if let Some(force) = level.forces.get_mut(index) {
        force.at = [
            cell.x.clamp(*Force::COLUMNS.start(), *Force::COLUMNS.end()),
            cell.y.clamp(*Force::ROWS.start(), *Force::ROWS.end()),
        ];
    }
}

fn paint_level(canvas: &Canvas, level: &Level, scenery: Scenery) {
    let (appearance, painter) = (Appearance::default(), &canvas.painter);
    view::paint_backdrop(canvas, scenery, 0.0);
    for spot in Spot::all() {
        painter.rect_filled(
            canvas.area(spot.rect().grown(-1.0)),
            0.0,
            palette::light(palette::TEXT, 0.05),
        );
    }
    view::paint_forces(canvas, &level.forces, 0.0);
    let cells = &Grid::from_fn(|spot| Cell::new(level.bricks[spot], None));
    Bricks { cells, placement: &Placement::default(), scenery, appearance }.paint(
        canvas,
        true,
        vec2(WIDTH / 2.0, PADDLE_TOP),
    );
    for (spot, bonus) in level.bonuses.iter().filter_map(|(spot, bonus)| Some((spot, (*bonus)?))) {
        view::paint_bonus(
            painter,
            canvas.area(Area::around(spot.rect().centre(), CAPSULE * 0.8)),
            bonus,
            appearance,
        );
    }
    for spot in level.stray_bonuses() {
        let (rect, stroke) = (canvas.area(spot.rect()), canvas.stroke(2.0, palette::DANGER));
        painter.rect_stroke(rect, 2, stroke, StrokeKind::Inside);
        painter.line_segment([rect.left_bottom(), rect.right_top()], stroke);
    }
}
