//! `trace`: plain backtracking, told step by step.

use std::io::Write;
use std::time::Duration;

use queenside::notation::{Base, Diagram, Focus, columns, counted};
use queenside::queens::puzzle::{Event, Trace};

use super::animation::Animation;
use super::{BaseOption, PartialOptions, optional_size, wants_colour};
use crate::cli::failure::Failure;
use crate::cli::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Board size, from 1 to 32; --board can give it instead
    #[arg(required_unless_present = "board", allow_negative_numbers = true)]
    size: Option<String>,

    /// Output format
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Format,

    /// Stop after this many steps: placements, dead ends, steps back and solutions
    #[arg(long, value_name = "STEPS", allow_negative_numbers = true)]
    limit: Option<u64>,

    /// Stop at the first solution
    #[arg(long)]
    first: bool,

    /// Play the search on one board in the terminal
    #[arg(long)]
    animate: bool,

    /// Milliseconds between the frames of --animate, up to 60000
    #[arg(
        long,
        value_name = "MS",
        default_value_t = 400,
        requires = "animate",
        allow_negative_numbers = true
    )]
    #[arg(value_parser = clap::value_parser!(u64).range(..=60_000))]
    delay: u64,

    #[command(flatten)]
    base: BaseOption,

    #[command(flatten)]
    partial: PartialOptions,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Sentences and drawings, for people
    #[default]
    Text,
    /// One object for each step, then one with the totals
    Json,
}

/// A search, and what has happened in it so far.
struct Story<'a> {
    args: &'a Args,
    base: Base,
    has_colour: bool,
    trace: Trace,
    steps: u64,
    placements: u64,
    dead_ends: u64,
    solutions: u64,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (size, board) = args.partial.placement(optional_size(args.size.as_deref())?, &args.base)?;
    let (base, has_colour, trace) = (args.base.get(), wants_colour(), Trace::new(board));
    let story = Story { args, base, has_colour, trace, steps: 0, placements: 0, dead_ends: 0, solutions: 0 };
    match (args.animate, args.format) {
        (true, Format::Json) => {
            Err(Failure::request("--animate draws text, so it cannot be used with --format json"))
        }
        (true, Format::Text) => story.play(size.get()),
        (false, Format::Text) => story.tell(),
        (false, Format::Json) => story.tell_as_json(size.get()),
    }
}

impl Story<'_> {
    fn step(&mut self) -> Option<Event> {
        if self.args.limit == Some(self.steps) || (self.args.first && self.solutions > 0) {
            return None;
        }
        let event = self.trace.next()?;
        self.steps += 1;
        match event {
            Event::Place(_) => self.placements += 1,
            Event::DeadEnd { .. } => self.dead_ends += 1,
            Event::Solution => self.solutions += 1,
            Event::Back(_) => {}
        }
        Some(event)
    }

    fn diagram(&self) -> Diagram<'_> {
        Diagram { map: self.trace.safety(), base: self.base }
    }

    fn drawing(&self, event: Option<Event>) -> String {
        self.diagram().text(self.has_colour.then_some(match event {
            None => Focus::Nothing,
            Some(Event::Place(square) | Event::Back(square)) => Focus::Square(square),
            Some(Event::DeadEnd { row }) => Focus::DeadRow(row),
            Some(Event::Solution) => Focus::Solution,
        }))
    }

    fn columns(&self, separator: u8) -> String {
        let mut list = Vec::new();
        columns(&mut list, self.trace.board(), self.base, separator);
        String::from_utf8_lossy(&list).into_owned()
    }

    fn sentence(&self, event: Event) -> String {
        let news = match event {
            Event::Place(square) => format!("place a queen at {}", self.base.name(square)),
            Event::DeadEnd { row } => format!("dead end, row {} has no safe square", self.base.show(row)),
            Event::Back(square) => format!("step back, take the queen off {}", self.base.name(square)),
            Event::Solution => format!("solution {} is {}", self.solutions, self.columns(b' ')),
        };
        format!("Step {}: {news}", self.steps)
    }

    fn totals(&self) -> String {
        let totals =
            [(self.solutions, "solution"), (self.placements, "placement"), (self.dead_ends, "dead end")];
        totals.map(|(count, noun)| counted(count, noun)).join(", ")
    }

    /// Whether the search has no step left. It is of no further use after this.
    fn is_complete(&mut self) -> bool {
        self.trace.next().is_none()
    }

    fn ending(&mut self) -> String {
        let verb = if self.is_complete() { "Finished" } else { "Stopped" };
        format!("{verb} after {}: {}", counted(self.steps, "step"), self.totals())
    }

    fn tell(mut self) -> Result<(), Failure> {
        let mut out = output::stdout();
        writeln!(out, "{}\n", self.diagram().legend(self.has_colour))?;
        if self.args.partial.first_given().is_some() {
            writeln!(out, "Start: {}\n{}", self.diagram().summary(), self.drawing(None))?;
        }
        while let Some(event) = self.step() {
            writeln!(out, "{}", self.sentence(event))?;
            if let Event::Place(_) = event {
                writeln!(out, "{}", self.drawing(Some(event)))?;
            }
        }
        writeln!(out, "{}", self.ending())?;
        Ok(out.flush()?)
    }

    fn tell_as_json(mut self, side: usize) -> Result<(), Failure> {
        let mut out = output::stdout();
        let base = self.base;
        while let Some(event) = self.step() {
            write!(out, r#"{{"n":{side},"step":{},"event":"#, self.steps)?;
            match event {
                Event::Place(square) | Event::Back(square) => {
                    let name = if let Event::Place(_) = event { "place" } else { "back" };
                    let (row, column) = (base.show(square.row), base.show(square.column));
                    write!(
                        out,
                        r#""{name}","row":{row},"column":{column},{}"#,
                        self.diagram().json_members()
                    )?;
                }
                Event::DeadEnd { row } => write!(out, r#""dead_end","row":{}"#, base.show(row))?,
                Event::Solution => write!(out, r#""solution","columns":[{}]"#, self.columns(b','))?,
            }
            writeln!(out, "}}")?;
        }
        let is_complete = self.is_complete();
        let Story { steps, placements, dead_ends, solutions, .. } = self;
        write!(out, r#"{{"n":{side},"event":"end","complete":{is_complete},"steps":{steps},"#)?;
        writeln!(out, r#""solutions":{solutions},"placements":{placements},"dead_ends":{dead_ends}}}"#)?;
        Ok(out.flush()?)
    }

    fn play(mut self, side: usize) -> Result<(), Failure> {
        /// A solution stays on show for this many delays.
        const PAUSE: u32 = 4;
        let mut animation = Animation::start(Duration::from_millis(self.args.delay), side + 5, 3 * side + 3)?;
        let legend = self.diagram().legend(self.has_colour);
        let mut board = self.drawing(None);
        animation.show(&format!("{board}\n{legend}\nStart: {}\n", self.diagram().summary()), 1)?;
        while let Some(event) = self.step() {
            board = self.drawing(Some(event));
            let frame = format!("{board}\n{legend}\n{}\n{}\n", self.sentence(event), self.totals());
            animation.show(&frame, if event == Event::Solution { PAUSE } else { 1 })?;
        }
        animation.show(&format!("{board}\n{legend}\n{}\n", self.ending()), 0)
    }
}
