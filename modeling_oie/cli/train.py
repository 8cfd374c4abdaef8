"""`oie train` and `oie merge`."""

from argparse import Namespace

from modeling_oie.train_scripts.fine_tuning import fine_tune
from modeling_oie.train_scripts.models import merge_adapter
from modeling_oie.train_scripts.train import train

_TUNING_OPTIONS = ("data", "dev", "base", "lora", "epochs")


def run(arguments: Namespace) -> None:
    tuning = {name: value for name in _TUNING_OPTIONS if (value := getattr(arguments, name)) is not None}
    if arguments.recipe == "fine-tune" and "data" in tuning:
        fine_tune(tuning.pop("data"), arguments.output, max_steps=arguments.max_steps, **tuning)
    elif arguments.recipe == "fine-tune" or tuning:
        raise ValueError("Fine-tuning takes this form: oie train fine-tune --data FILE --output DIR")
    else:
        train(arguments.recipe, arguments.output, arguments.max_steps)


def merge(arguments: Namespace) -> None:
    merge_adapter(arguments.adapter, arguments.output)
