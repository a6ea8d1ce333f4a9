//! Playing with people: the seats, and links.

use super::*;

impl Window {
    fn copy_link(&mut self) -> String {
        self.control("Copy code").click();
        let copied = (0..3).find_map(|_| {
            self.0.step();
            self.0.output().platform_output.commands.iter().find_map(|command| match command {
                egui::OutputCommand::CopyText(text) => Some(text.clone()),
                _ => None,
            })
        });
        copied.expect("the link is copied")
    }

    fn paste_link(&mut self, link: String, then: &'static str) {
        self.frame([egui::Event::Paste(link)]);
        self.until(|window| window.announced().contains(then));
    }
}

#[test]
fn a_parent_names_two_children_and_each_is_offered_a_review() {
    let mut window = Window::open(Some(&new_folder()));
    assert!(!window.shows("Playing as") && !window.shows("Names and fair play"));
    window.click("Opponent");
    window.click("Two people");
    window.click("Names and fair play…");
    for (colour, name) in [("Dark", "Kai"), ("Pale", "Noa")] {
        window.click(&format!("Who plays {colour}"));
        window.click("A new player…");
        window.write(name);
        window.click("Add");
        window.until(|window| !window.session().player_list.as_ref().unwrap().is_busy());
    }
    window.click("Start");
    assert!(window.announced().contains("Kai to move") && window.shows("Playing as"));
    window.click_cells("11 15");
    window.click("Resign");
    window.click("Resign game");
    window.until(|window| window.shows("Kai leads 1–0."));
    window.click("Review for Noa");
    assert_eq!(window.session().study.game.you, Some(rules::Side::Pale));
    window.click("Learn");
    assert!(window.shows("Playing as"));
}

#[test]
fn a_move_goes_by_link_and_the_answer_is_pasted_over_the_open_sheet() {
    let [mut kai, mut noa] = [(); 2].map(|()| Window::open(Some(&new_folder())));
    kai.click("Opponent");
    kai.click("A friend, by link");
    kai.click_cells("11 15");
    kai.click("Share…");
    kai.click("Your name");
    kai.write("Kai");
    noa.paste_link(kai.copy_link(), "Your move");
    assert!(noa.shows("Kai, playing Dark") && noa.announced().contains("Dark played 11 to 15"));
    noa.press(Modifiers::COMMAND, Key::E);
    assert!(noa.shows("The engine is off until this game ends.") && !noa.session().play.analysis.is_on);
    noa.click_cells("23 19");
    noa.click("Share…");
    kai.paste_link(noa.copy_link(), "Your move");
    assert!(kai.session().moves() == ["11-15", "23-19"] && !kai.0.state().is_covered());
}
