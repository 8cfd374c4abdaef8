"""Train under a launcher. Each rank saves its own final weights, or is killed at the given step."""

import os
import signal
import sys
from pathlib import Path

from safetensors.torch import save_file

from modeling_oie import train
from modeling_oie.train_scripts.loop import Trainer

recipe, output, fatal_step = sys.argv[1:]
take_step = Trainer._step


def watched_step(trainer, step, *arguments):
    if step == int(fatal_step):
        os.kill(os.getpid(), signal.SIGKILL)
    loss = take_step(trainer, step, *arguments)
    state = trainer.accelerator
    name = f"rank-{state.process_index}-of-{state.num_processes}-{state.mixed_precision}.safetensors"
    save_file(trainer.model.state_dict(), Path(recipe).with_name(name))
    return loss


Trainer._step = watched_step
train(recipe, output)
