//! Playing somebody at another screen, or watching two who do.

use inarow_core::error::Result;
use inarow_core::referee::{Action, Seat};
use inarow_core::rules::{Move, Outcome};

use super::{Notice, Viewer};
use crate::errors::Refusal;
use crate::exchange;
use crate::game::{LiveGame, SavedGame, Table, Way};
use crate::messages::{Event, Sharing};
use crate::present::{narration, table as telling};

impl Viewer {
    pub(super) fn share(&mut self, game: &mut LiveGame, sharing: Sharing) {
        let done = match sharing {
            Sharing::Follow { shared, .. } if shared.saved_id() == game.id() => {
                Table::new(*shared).map(|table| self.move_to_table(game, table))
            }
            Sharing::Follow { shared, saved, bring: true } => {
                Table::new(*shared).and_then(|table| self.bring_table(game, table, saved.as_deref()))
            }
            // The person has gone on to another game.
            Sharing::Follow { .. } => Ok(()),
            Sharing::Receive { query, saved, seat, name } => self.receive(game, &query, saved.as_deref(), seat, &name),
            Sharing::Act { action, ply } => return self.act_by_text(game, &action, ply),
            Sharing::LeaveTable => return game.leave_table(),
        };
        if let Err(error) = done {
            self.fault(game, "fault.shared", &error);
        }
    }

    fn bring_table(&mut self, game: &mut LiveGame, table: Table, saved: Option<&SavedGame>) -> Result<()> {
        match saved.filter(|saved| saved.id == table.shared().saved_id()) {
            Some(saved) => game.replace_with_stored(LiveGame::load(saved)?, saved),
            None => game.replace(LiveGame::shared(table.clone(), self.choices.row_one_at_bottom)),
        }
        self.enter(game);
        self.move_to_table(game, table);
        Ok(())
    }

    /// Shows the latest state of the table on the board, and says what has happened.
    fn move_to_table(&mut self, game: &mut LiveGame, mut table: Table) {
        if table.record().start() != game.tree().start() {
            game.replace(LiveGame::shared(table, self.choices.row_one_at_bottom));
            return self.enter(game);
        }
        // Nobody should have to send a message, or tap, to pass.
        while table.must_pass() && table.shared().way == Way::Message {
            table.take(Action::Play(Move::PASS)).expect("the pass is the one legal move");
        }
        if table.must_pass() && table.is_own_turn() {
            self.events.push(Event::Act { ply: table.referee().ply(), action: Move::PASS.to_string() });
        }
        let before = game.table().cloned();
        game.set_table(table.clone());
        self.cursor.follow(game.tree());
        let Some(before) = before.filter(|before| before.shared() != table.shared() && before.is_live()) else {
            return;
        };

        self.cursor.go_to(game.tree(), game.played());
        self.arrive(game);
        self.has_won = table.side().is_some_and(|side| table.outcome() == Some(Outcome::Win(side)));
        self.announce_actions(&before, &table);
    }

    fn announce_actions(&mut self, before: &Table, after: &Table) {
        let Some(actions) = after.referee().actions().strip_prefix(before.referee().actions()) else {
            self.notice = Some(Notice::TakenBack);
            return self.announce_jump();
        };
        let mut ply = before.record().moves().len();
        for &(seat, action) in actions {
            let event = if let Action::Play(chosen) = action {
                let positions = &after.record().positions()[ply..];
                ply += 1;
                Event::Moved { played: narration::played_move(&self.words, &positions[0], chosen, &positions[1]) }
            } else {
                Event::Jumped { text: telling::steps(&self.words, after).taken(seat, action) }
            };
            self.events.push(event);
        }
    }

    /// Takes a link of a game by message. The copy that is here already can only grow.
    fn receive(
        &mut self,
        game: &mut LiveGame,
        query: &str,
        saved: Option<&SavedGame>,
        seat: Option<usize>,
        name: &str,
    ) -> Result<()> {
        let mut table = exchange::read_message(query)?;
        let id = table.shared().saved_id();
        if id != game.id()
            && let Some(saved) = saved.filter(|saved| saved.id == id)
        {
            game.replace_with_stored(LiveGame::load(saved)?, saved);
            self.enter(game);
        }
        let Some(known) = game.table().filter(|_| id == game.id()).cloned() else {
            let seat = seat.and_then(|seat| Seat::BOTH.get(seat).copied());
            table.sit(seat.unwrap_or_else(|| addressee(&table)), name);
            return self.bring_table(game, table, None);
        };
        if !table.shared().continues(known.shared()) {
            if !known.shared().continues(table.shared()) {
                return Err(Refusal::OtherGame.into());
            }
            self.notice = Some(Notice::OlderLink);
            return Ok(());
        }
        let seat = known.seat().unwrap_or_else(|| addressee(&table));
        table.sit(seat, &known.shared().names[seat as usize]);
        let speaks_for_us = speaks_for(seat, &known, &table);
        self.move_to_table(game, table);
        if speaks_for_us {
            self.notice = Some(Notice::PlayedElsewhere);
        }
        Ok(())
    }

    fn act_by_text(&mut self, game: &mut LiveGame, text: &str, ply: usize) {
        let Some(table) = game.live_table().filter(|table| table.referee().ply() == ply) else { return };
        if let Err(error) = Action::parse(text, table.record().position()).and_then(|action| self.act(game, action)) {
            self.notice = Some(Notice::Messages(vec![error]));
        }
    }

    /// On a host nothing changes until the host has said so.
    pub(super) fn act(&mut self, game: &mut LiveGame, action: Action) -> Result<()> {
        let Some(mut table) = game.live_table().cloned() else { return Ok(()) };
        let ply = table.referee().ply();
        match table.seat() {
            Some(seat) if action == Action::Resign => table.resign(seat),
            Some(_) if table.is_own_turn() => table.take(action)?,
            _ => return Ok(()),
        }
        match table.shared().way {
            Way::Host => self.events.push(Event::Act { ply, action: action.to_string() }),
            Way::Message => self.move_to_table(game, table),
        }
        Ok(())
    }
}

/// The seat that a link was sent to: the one that is to act, or else the one that did not end the game.
fn addressee(table: &Table) -> Seat {
    let referee = table.referee();
    match (table.shared().ending, table.outcome()) {
        (Some(_), Some(Outcome::Win(winner))) => referee.seat_of(winner),
        _ => referee.to_act().or(referee.actions().last().map(|&(seat, _)| !seat)).unwrap_or(Seat::First),
    }
}

/// Whether a link adds a decision of this seat's.
fn speaks_for(seat: Seat, known: &Table, linked: &Table) -> bool {
    let added = &linked.referee().actions()[known.referee().ply()..];
    let has_acted = added.iter().any(|&(actor, action)| actor == seat && action != Action::Play(Move::PASS));
    let has_resigned = known.is_live() && linked.shared().ending.is_some() && addressee(linked) != seat;
    has_acted || has_resigned
}
