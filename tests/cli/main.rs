//! The real binary, run as users run it. One module for each feature.

mod sandbox;
mod server;

mod blocks;
mod cache;
mod ci;
mod claims;
mod computations;
mod contest_bots;
mod contest_lessons;
mod contest_ranking;
mod contest_serve;
mod engines;
mod example;
mod exercises;
mod external;
mod files;
mod headings;
mod hosting;
mod init;
mod interruptions;
mod limits;
mod linked_files;
mod links;
mod lookalikes;
mod mistakes;
mod modules;
mod output_folder;
mod programs;
mod prose_values;
mod raw_html;
mod serve;
mod site;
mod three_way;
mod translations;
mod update;
