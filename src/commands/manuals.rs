use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Fallible;
use crate::cli::Cli;

pub fn write(folder: &Path) -> Fallible {
    std::fs::create_dir_all(folder)?;
    clap_mangen::generate_to(Cli::command(), folder)?;
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
        clap_complete::generate_to(shell, &mut Cli::command(), "ringout", folder)?;
    }
    Ok(())
}
