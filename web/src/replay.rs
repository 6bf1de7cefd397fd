//! A trace that can be wound forwards and back.

use queenside::notation::Base;
use queenside::queens::{Event, Trace};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::values::{Answer, Pair, answer, pair, pairs, puzzle, statuses};

/// The whole search of the 12 x 12 board fits, and the marks stay within about 30 MB.
const MOST_STEPS: u64 = 3_000_000;
/// The steps from one mark to the next. A frame has at least as many, to draw the tree from.
const STRIDE: u64 = 256;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Step {
    Place { square: Pair },
    Back { square: Pair },
    DeadEnd { row: usize },
    Solution,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Totals {
    steps: u64,
    placements: u64,
    backtracks: u64,
    dead_ends: u64,
    solutions: u64,
}

#[derive(Serialize)]
struct Frame {
    statuses: Vec<&'static str>,
    totals: Totals,
    recent: Vec<Step>,
    before: Vec<Pair>,
    news: Option<String>,
    ending: Option<String>,
}

#[wasm_bindgen]
pub struct Replay {
    /// The trace after 0, `STRIDE`, 2 `STRIDE`... steps, as far as it has been.
    marks: Vec<Trace>,
}

#[wasm_bindgen]
impl Replay {
    #[wasm_bindgen(constructor)]
    pub fn new(position: JsValue) -> Answer<Replay> {
        Ok(Replay { marks: vec![Trace::new(&puzzle(position)?)?.limit(MOST_STEPS)] })
    }

    /// The search after step `to`, or at the first solution after step `watch_from`, or at its end.
    pub fn frame(&mut self, to: u32, watch_from: Option<u32>) -> Answer {
        let step = self.run(to.into(), watch_from.unwrap_or(to).into());
        let mut trace = self.mark_before(step.saturating_sub(STRIDE));
        let given = self.marks[0].board().pieces();
        let before = pairs(trace.board().pieces().iter().copied().filter(|queen| !given.contains(queen)));
        let behind = (step - trace.totals().steps) as usize;
        let recent: Vec<_> = trace.by_ref().take(behind).collect();
        let queenside::queens::Totals { steps, placements, backtracks, dead_ends, solutions, .. } =
            trace.totals();
        answer(&Frame {
            statuses: statuses(trace.safety()),
            totals: Totals { steps, placements, backtracks, dead_ends, solutions },
            news: recent.last().map(|&event| trace.describe(event, Base::Zero)),
            ending: (trace.is_complete() || steps == MOST_STEPS).then(|| trace.describe_end()),
            recent: recent.into_iter().map(Step::from).collect(),
            before,
        })
    }

    fn mark_before(&self, step: u64) -> Trace {
        self.marks[((step / STRIDE) as usize).min(self.marks.len() - 1)].clone()
    }

    /// Leaves marks on the way to the step that [`frame`](Self::frame) shows, and returns that step.
    fn run(&mut self, to: u64, watch_from: u64) -> u64 {
        let mut trace = self.mark_before(watch_from.min(to));
        while trace.totals().steps < to
            && let Some(event) = trace.next()
        {
            let step = trace.totals().steps;
            if step == STRIDE * self.marks.len() as u64 {
                self.marks.push(trace.clone());
            }
            if event == Event::Solution && step > watch_from {
                break;
            }
        }
        trace.totals().steps
    }
}

impl From<Event> for Step {
    fn from(event: Event) -> Self {
        match event {
            Event::Place(square) => Step::Place { square: pair(square) },
            Event::Back(square) => Step::Back { square: pair(square) },
            Event::DeadEnd { row } => Step::DeadEnd { row },
            Event::Solution => Step::Solution,
        }
    }
}
