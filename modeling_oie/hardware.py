"""What the machine can do quickly."""

import torch


def describe_hardware() -> str:
    if torch.cuda.is_available():
        return torch.cuda.get_device_name()
    threads = torch.get_num_threads()
    return f"{torch.cpu.get_capabilities().get('cpu_name') or 'CPU'}, {threads} thread{'s' * (threads > 1)}"


def has_fast_bfloat16() -> bool:
    """Whether bfloat16 is native here. Emulated, it is several times slower than float32."""
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))
