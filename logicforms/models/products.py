"""Matrix products for the packed forward pass, where they take four fifths of the time or more."""

from typing import Any

import torch
from torch import Tensor

from logicforms.models.linear import onednn_linear, prefers_onednn

# Below these sizes, the extra additions of Strassen's method cost more than the product that they save.
_STRASSEN_ROWS = 2000
_STRASSEN_WIDTH = 768


class Products:
    """Computes `inputs @ weight + bias` into named buffers, since fresh memory of this size is slow to touch."""

    def __init__(self, dtype: torch.dtype) -> None:
        self._dtype = dtype
        self._buffers: dict[str, Tensor] = {}
        # Strassen's method trades arithmetic for memory traffic, which pays only where arithmetic is scarce.
        is_scarce = torch.backends.cpu.get_cpu_capability() == "AVX2" and torch.get_num_threads() <= 4
        self._may_split = dtype == torch.float32 and is_scarce
        self._uses_onednn = prefers_onednn()

    def weights(self, module: Any) -> tuple[Tensor, Tensor]:
        """A linear layer's weight and bias, laid out for `linear`. fp32 weights are not copied."""
        weight, bias = module.weight.detach().to(self._dtype), module.bias.detach().to(self._dtype)
        if not self._uses_onednn:
            return weight.T, bias
        return torch.ops.mkldnn._reorder_linear_weight(weight) if self._dtype == torch.bfloat16 else weight, bias

    def linear(self, inputs: Tensor, weight: Tensor, bias: Tensor, buffer: str, gelu: bool = False) -> Tensor:
        """The result is valid until `buffer` is named again."""
        if self._uses_onednn:
            return onednn_linear(inputs, weight, bias, gelu)
        rows, (depth, width) = len(inputs), weight.shape
        result = self._buffer(buffer, rows, width)
        done = 0
        if self._may_split and rows >= _STRASSEN_ROWS and min(depth, width) >= _STRASSEN_WIDTH:
            done = 0 if depth % 2 or width % 2 else rows - rows % 2
        if done:
            self.strassen(inputs[:done], weight, bias, result[:done])
        if done < rows:
            torch.addmm(bias, inputs[done:], weight, out=result[done:])
        return torch.ops.aten.gelu_(result) if gelu else result

    def strassen(self, inputs: Tensor, weight: Tensor, bias: Tensor, result: Tensor) -> None:
        """One level of Strassen's method in Winograd's form: seven half-size products in place of eight."""
        (a11, a12, a21, a22), (b11, b12, b21, b22), (c11, c12, c21, c22) = map(_quarters, (inputs, weight, result))
        left_bias, right_bias = bias.chunk(2)
        a, b = self._buffer("input sums", *a11.shape), self._buffer("weight sums", *b11.T.shape).T

        torch.mm(torch.sub(a11, a21, out=a), torch.sub(b22, b12, out=b), out=c21)
        torch.addmm(right_bias - left_bias, torch.add(a21, a22, out=a), torch.sub(b12, b11, out=b), out=c22)
        torch.addmm(left_bias, a11, b11, out=c11)
        torch.addmm(c11, a.sub_(a11), torch.sub(b22, b, out=b), out=c12)
        c21.add_(c12)
        c12.add_(c22)
        c22.add_(c21)
        c12.addmm_(torch.sub(a12, a, out=a), b22)
        c21.addmm_(a22, b.sub_(b21), alpha=-1)
        c11.addmm_(a12, b21)

    def _buffer(self, name: str, rows: int, columns: int) -> Tensor:
        size = rows * columns
        if name not in self._buffers or len(self._buffers[name]) < size:
            self._buffers[name] = torch.empty(size, dtype=self._dtype)
        return self._buffers[name][:size].view(rows, columns)


def _quarters(matrix: Tensor) -> list[Tensor]:
    return [quarter for half in matrix.chunk(2) for quarter in half.chunk(2, dim=1)]
