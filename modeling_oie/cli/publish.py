"""`oie publish`, `oie dataset` and `oie publish-suite`."""

from argparse import Namespace

from modeling_oie.files import empty_folder


def model(arguments: Namespace) -> None:
    from modeling_oie.hub.models import push_model, write_model

    if arguments.repo:
        print(push_model(arguments.model, arguments.repo, arguments.private))
    else:
        write_model(arguments.model, empty_folder(arguments.folder))


def dataset(arguments: Namespace) -> None:
    from modeling_oie.datasets_scripts.catalogue import find_builder
    from modeling_oie.hub.data import push_dataset, write_dataset

    builder = find_builder(arguments.name)
    if arguments.repo:
        print(push_dataset(builder, arguments.repo, arguments.private, arguments.config, arguments.split))
    else:
        write_dataset(builder, empty_folder(arguments.folder), arguments.config, arguments.split)


def suite(arguments: Namespace) -> None:
    from modeling_oie.hub.suite import publish_suite

    publish_suite(arguments.namespace, arguments.work, arguments.only, arguments.private)
