"""The layout of `--help`: commands and options stand under headings."""

import click

from pipeline.stages import STAGES


class ReadingOption(click.Option):
    """An option that describes other people's level files, and not the command's own job."""


class Command(click.Command):
    """A command whose help lists each `ReadingOption` apart from the command's own options."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        own = [each for each in options if not isinstance(each, ReadingOption)]
        reading = [each for each in options if isinstance(each, ReadingOption)]
        for heading, group in (("Options", own), ("Options for other people's files", reading)):
            if rows := [row for option in group if (row := option.get_help_record(ctx))]:
                with formatter.section(heading):
                    formatter.write_dl(rows)


class Group(click.Group):
    """A group whose help lists the everyday commands as they were added, and then the stages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        everyday = [name for name in self.list_commands(ctx) if name not in STAGES]
        for heading, names in (("Commands", everyday), ("The stages of a build", STAGES)):
            rows = [(x, self.commands[x].get_short_help_str(formatter.width)) for x in names]
            with formatter.section(heading):
                formatter.write_dl(rows)
