//! What one entrant is told: its results, and what to fix, in order. It names no other entrant.

use std::{cmp::Reverse, collections::BTreeMap};

use board::{Mark, Position};
use text::counted;

use super::{
    Report,
    advice::{self, Wording},
    standings::Standing,
    table::{percent, table},
};
use crate::{
    class::total,
    opponent::drawing,
    tournament::{
        mistake::{self, Mistake, MistakeKind},
        played_game::ForfeitKind,
        tally::{Appearance, Record},
    },
};

/// How many of a mistake's positions are searched for one that could still be saved.
const MAX_EXAMPLES_TRIED: usize = 6;
/// A mistake that was made only once is shown if there are fewer than this to show.
const FEW_FAULTS: usize = 3;

/// Something to fix.
struct Fault {
    title: String,
    body: String,
}

/// Where a kind of mistake was first made, in each loss that had it.
type Sightings<'a> = Vec<(&'a Appearance, Mistake)>;

impl Report<'_> {
    pub(super) fn feedback(&self, standing: &Standing) -> String {
        let mut faults = self.forfeits(standing);
        faults.extend(self.mistakes(standing, FEW_FAULTS.saturating_sub(faults.len())));
        let Record { losses, forfeits, .. } = standing.record;
        let summary = match &faults[..] {
            [] if losses == 0 => "Your bot lost no game.\n".into(),
            [] => "No plain mistake was found in its losses. `tictactell review` looks deeper.\n"
                .into(),
            _ => {
                let titles = (1..).zip(&faults).map(|(n, it)| format!("  {n}. {}\n", it.title));
                format!("What to fix, in this order:\n{}", String::from_iter(titles))
            }
        };
        let told: u64 = self.tally.careers[standing.index].forfeits.iter().map(|it| it.1).sum();
        let untold = (told < forfeits).then(|| {
            format!(
                "It forfeited {} in other ways.\n",
                counted((forfeits - told) as usize, "more game")
            )
        });
        let section = |(number, Fault { title, body })| format!("\n\n{number}. {title}\n\n{body}");
        let sections: String = (1..).zip(faults).map(section).collect();
        format!("{}\n{summary}{}{sections}", self.results(standing), untold.unwrap_or_default())
    }

    fn results(&self, standing: &Standing) -> String {
        let row = |name: &str, record: Record, remark: String| {
            let counts = [record.wins, record.draws, record.losses].map(|it| it.to_string());
            [name.into()]
                .into_iter()
                .chain(counts)
                .chain([percent(record.score()), remark])
                .collect()
        };
        let mut rows =
            vec![["Against", "Won", "Drawn", "Lost", "Score", ""].map(String::from).to_vec()];
        rows.extend(standing.baselines.iter().map(|result| {
            let word = if result.is_passed { "passed" } else { "not passed" };
            row(result.name, result.record, word.into())
        }));
        let entrants = &self.tally.tournament.entrants;
        let rivals = self.tally.records_of(standing.index).filter(|it| !entrants[it.0].is_baseline);
        let rivals: Record = rivals.map(|(_, record)| record).sum();
        rows.extend((rivals.games() > 0).then(|| row("other entrants", rivals, String::new())));

        let Standing { rank, rating, margin, .. } = standing;
        let (count, conditions) = (self.standings.len(), self.conditions());
        let mut text = format!("{conditions}.\n\n{}\n", table(&rows, &[0, 5]));
        if !standing.baselines.is_empty() {
            text += &format!("A pass is a score of {}. ", percent(self.grading.pass));
        }
        if let Some(points) = standing.points(self.grading) {
            text +=
                &format!("Points: {points} of {}.", total(self.grading.points.values().copied()));
        }
        let career = &self.tally.careers[standing.index];
        let baselines = if standing.baselines.is_empty() { "" } else { " with the baselines" };
        text = format!(
            "{}\nIt is rated {rating} ± {margin}, in place {rank} of {count}{baselines}.\n",
            text.trim_end_matches(' ').trim_end_matches("\n\n")
        );
        if career.moves > 0 {
            let (mean, slowest) = (career.mean_time(), career.slowest);
            text += &format!("A move took {mean:.1?} on average, and {slowest:.1?} at most.\n");
        }
        text
    }

    fn forfeits(&self, standing: &Standing) -> Vec<Fault> {
        let mut causes = Vec::from_iter(&self.tally.careers[standing.index].forfeits);
        causes.sort_by_key(|(_, count)| Reverse(count));
        let fault = |(example, count): &(Appearance, u64)| {
            let forfeit = example.game.forfeits[example.mark as usize].as_ref()?;
            let what = match forfeit.kind {
                _ if forfeit.at_start => "could not start",
                ForfeitKind::Crash => "crashed",
                ForfeitKind::IllegalMove => "gave an illegal move",
                ForfeitKind::Foul => "played a forbidden move",
                ForfeitKind::Timeout => "ran out of time",
            };
            let games = counted(standing.record.games() as usize, "game");
            let title = format!("Your bot {what}, and so forfeited {count} of {games}.");
            let (cells, variant) = (example.game.cells(), self.tally.tournament.variant);
            let position = Position::start(variant).after(&cells).ok()?;
            let scene = (!forfeit.at_start).then(|| {
                let last = if cells.is_empty() { "" } else { " The last move is in brackets." };
                let board = drawing::board(position.board(), cells.last().copied());
                let (place, moves) =
                    (self.place(example, cells.len()), self.moves(example, cells.len()));
                format!("\n{place}{last}\n\n{board}{moves}")
            });
            Some(Fault {
                title,
                body: format!("{}\n{}", forfeit.detail, scene.unwrap_or_default()),
            })
        };
        causes.into_iter().filter_map(fault).collect()
    }

    /// Those that recur, and `wanted` in all if there are others. The common come before the rare, and
    /// else the basic before the deep.
    fn mistakes(&self, standing: &Standing, wanted: usize) -> Vec<Fault> {
        let (losses, variant) =
            (&self.tally.careers[standing.index].losses, self.tally.tournament.variant);
        let mut kinds = BTreeMap::<MistakeKind, Sightings>::new();
        for loss in losses {
            let cells = loss.game.cells();
            let (opening, moves) = cells.split_at(loss.game.opening());
            let start = Position::start(variant).after(opening).expect("the game was played");
            let mut found = mistake::find(&start, moves, loss.mark);
            found.sort_by_key(|it| it.kind);
            found.dedup_by_key(|it| it.kind);
            found.into_iter().for_each(|it| kinds.entry(it.kind).or_default().push((loss, it)));
        }
        let mut kinds = Vec::from_iter(kinds);
        kinds.sort_by_key(|(_, sightings)| {
            (sightings.len() == 1, 5 * sightings.len() < losses.len())
        });

        let Record { losses: lost, forfeits, .. } = standing.record;
        let first = if (losses.len() as u64) < lost - forfeits { "its first " } else { "" };
        let played_out = if forfeits > 0 { " on the board" } else { "" };
        let mut faults = Vec::new();
        for (kind, sightings) in kinds {
            let Wording { title, fix } = advice::wording(kind, variant);
            let title = match (sightings.len(), losses.len()) {
                (1, _) if faults.len() >= wanted => break,
                (_, 1) => format!("Your bot {title} in its one loss{played_out}."),
                (seen, all) => {
                    format!("Your bot {title} in {seen} of {first}{all} losses{played_out}.")
                }
            };
            let example = self.example(sightings);
            faults.extend(example.map(|it| Fault { title, body: format!("{fix}\n\n{it}") }));
        }
        faults
    }

    /// One in which another move held, or failing that one in which a plain block was missed.
    fn example(&self, mut sightings: Sightings) -> Option<String> {
        // The emptiest board is the easiest to read, and the likeliest to be saved.
        sightings.sort_by_key(|(_, mistake)| mistake.ply);
        let mut tried = sightings.iter().take(MAX_EXAMPLES_TRIED);
        let saved = tried.find_map(|it| Some((it, it.1.remedy()?, true)));
        let blocked = || Some((&sightings[0], sightings[0].1.block()?, false));
        let ((loss, mistake), better, holds) = saved.or_else(blocked)?;
        let board = mistake.position.board().with(mistake.played, loss.mark);
        Some(format!(
            "{}\n\n{}\n{}{}",
            self.place(loss, mistake.ply),
            drawing::board_with_hint(&board, Some(mistake.played), Some(better)),
            advice::caption(mistake, better, holds, self.grading.base),
            self.moves(loss, mistake.ply)
        ))
    }

    fn place(&self, Appearance { game, mark, opponent }: &Appearance, ply: usize) -> String {
        let opponent = &self.tally.tournament.entrants[*opponent];
        let opponent = if opponent.is_baseline { &opponent.name } else { "another entrant" };
        let seat = if *mark == Mark::X { "first" } else { "second" };
        let (number, ply) = (game.index + 1, ply + 1);
        format!(
            "Game {number} against {opponent}, move {ply}. Your bot is {mark}, the {seat} player."
        )
    }

    /// So that the position can be set up again.
    fn moves(&self, Appearance { game, .. }: &Appearance, plies: usize) -> String {
        let squares = drawing::squares(&game.cells()[..plies], self.tally.tournament.variant);
        if plies == 0 { squares } else { format!("The moves until then: {squares}\n") }
    }
}
