"""`oie publish`, `oie dataset` and `oie publish-suite`."""

from argparse import Namespace

from modeling_oie.files import empty_folder


def model(arguments: Namespace) -> None:
    from modeling_oie.loading import load_pipeline

    extract = load_pipeline(arguments.model, device="cpu")
    if arguments.repo:
        print(extract.push_to_hub(arguments.repo, private=arguments.private))
    else:
        extract.model.save_repository(empty_folder(arguments.folder), extract.tokenizer)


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
